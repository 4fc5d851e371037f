package io.dorisgraph.internal.layout;

import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.metadata.StorageTraits;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.PropertyEncoding;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Other programs write too, without commits. Rows must be checked, and a fork is a copy. */
record SharedWriters() implements WriterPolicy {
  @Override
  public ElementRow element(Entity entity, Function<Field, @Nullable Object> fields) {
    return ElementRow.read(entity, fields, true);
  }

  @Override
  public Attributes attributes(
      @Nullable String plain, @Nullable String exact, @Nullable String vectors) {
    return Attributes.stored(plain, exact, vectors, true);
  }

  @Override
  public PropertyEncoding form(List<SearchIndex> indexes) {
    return SearchIndex.form(indexes, true);
  }

  @Override
  public StorageTraits traits(GraphDialect dialect) {
    return new StorageTraits(true, dialect.losesJson(), dialect.canAssume());
  }

  /** Other programs change a row without changing its commit number. */
  @Override
  public boolean startsFrom(Change change, ElementRow stored) {
    return change.before() != null
        && stored.commit() == change.before().commit()
        && ElementRow.areAlike(change.copy().before(), stored);
  }

  @Override
  public void guard(Runnable check) {
    check.run();
  }

  @Override
  public boolean logsEveryWrite() {
    return false;
  }

  @Override
  public Duration cacheLife(Duration ttl) {
    return ttl;
  }

  @Override
  public boolean keepsPast() {
    return false;
  }

  @Override
  public Optional<WorldAt> inheritsFrom(WorldEntry world) {
    return Optional.empty();
  }

  @Override
  public Optional<String> mergeBaseCopy(WorldEntry world) {
    return Optional.ofNullable(world.parent())
        .map(any -> WorldNames.RESERVED + "base/" + world.born());
  }
}
