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
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.PropertyEncoding;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Only DorisGraph writes. The commit log is complete, and a fork is an overlay on its parent. */
record ExclusiveWriters() implements WriterPolicy {
  @Override
  public ElementRow element(Entity entity, Function<Field, @Nullable Object> fields) {
    return ElementRow.read(entity, fields, false);
  }

  @Override
  public Attributes attributes(
      @Nullable String plain, @Nullable String exact, @Nullable String vectors) {
    return Attributes.stored(plain, exact, vectors, false);
  }

  @Override
  public PropertyEncoding form(List<SearchIndex> indexes) {
    return SearchIndex.form(indexes, false);
  }

  @Override
  public StorageTraits traits(GraphDialect dialect) {
    return new StorageTraits(false, dialect.losesJson(), dialect.canAssume());
  }

  @Override
  public boolean startsFrom(Change change, ElementRow stored) {
    return change.before() != null && stored.commit() == change.before().commit();
  }

  @Override
  public void guard(Runnable check) {}

  @Override
  public boolean logsEveryWrite() {
    return true;
  }

  @Override
  public Duration cacheLife(Duration ttl) {
    return Duration.ofNanos(Long.MAX_VALUE);
  }

  @Override
  public boolean keepsPast() {
    return true;
  }

  @Override
  public Optional<WorldAt> inheritsFrom(WorldEntry world) {
    return Optional.ofNullable(world.parent())
        .map(parent -> new WorldAt(parent, world.forkPoint()));
  }

  @Override
  public Optional<String> mergeBaseCopy(WorldEntry world) {
    return Optional.empty();
  }
}
