package io.dorisgraph.internal.lake;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.store.load.LoadPolicy;
import io.dorisgraph.internal.store.load.RowOrigins;
import io.dorisgraph.internal.store.read.ElementCursor;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.expressions.Expressions;

/** Loads the tables of a branch or a tag into a world, in one commit, and then its indexes. */
record Restore(Store store, Lake lake) {
  ImmutableMap<String, Object> run(String name, String from, Optional<String> tag) {
    LakeRef reference = find(from, tag);
    WorldTables tables =
        WorldTables.in(reference)
            .orElseThrow(
                () ->
                    missing(
                        "the reference %s has no tables of %s"
                            .formatted(Texts.quote(reference.name()), lake.names.namespace())));
    checkIsEmpty(name);
    BulkLoad.Outcome outcome;
    try (BulkLoad load = store.newLoad(name)) {
      outcome =
          fill(
              load,
              tables,
              (origin, field) -> "row " + (origin + 1) + " of " + Texts.quote(reference.name()));
    }
    tables.variables().forEach(store.variables(name)::set);
    Set<String> present =
        store.indexes().of(name, Index.class).stream().map(Index::name).collect(Collectors.toSet());
    tables.indexes().stream()
        .filter(index -> !present.contains(index.name()))
        .forEach(index -> store.indexChanges().create(index.in(name), count -> {}));
    return ImmutableMap.of(
        "world",
        name,
        "from",
        reference.name(),
        "vertices",
        outcome.vertices(),
        "edges",
        outcome.edges());
  }

  private BulkLoad.Outcome fill(BulkLoad load, WorldTables tables, RowOrigins locations) {
    AtomicLong origins = new AtomicLong();
    read(
        tables,
        Entity.VERTEX,
        row -> load.addVertex(row.id(), row.label(), row.attributes(), origins.getAndIncrement()));
    read(
        tables,
        Entity.EDGE,
        row ->
            load.addEdge(
                row.id(),
                row.label(),
                ((EdgeRow) row).source().id(),
                ((EdgeRow) row).target().id(),
                row.attributes(),
                origins.getAndIncrement()));
    try {
      return load.publish(locations, LoadPolicy.STRICT);
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.INVALID_INPUT) {
        throw e;
      }
    }
    // Other programs write edges without their ends, which a load needs. A vertex that is there
    // wins.
    read(
        tables,
        Entity.EDGE,
        row ->
            Stream.of(((EdgeRow) row).source(), ((EdgeRow) row).target())
                .forEach(
                    end ->
                        load.addVertex(
                            end.id(), end.label(), Attributes.NONE, origins.getAndIncrement())));
    return load.publish(locations, new LoadPolicy(LoadPolicy.OnDuplicate.SKIP, false, null));
  }

  private LakeRef find(String from, Optional<String> tag) {
    if (tag.isPresent()) {
      return LakeRef.find(lake, lake.names.tag(from, tag.get()))
          .orElseThrow(
              () ->
                  missing(
                      "the lake has no tag %s of the world %s"
                          .formatted(Texts.quote(tag.get()), Texts.quote(from))));
    }
    return LakeRef.find(lake, lake.names.branch(from))
        .or(() -> Names.isReference(from) ? LakeRef.find(lake, from) : Optional.empty())
        .orElseThrow(() -> missing("the lake has no branch or tag " + Texts.quote(from)));
  }

  private void checkIsEmpty(String name) {
    for (Entity entity :
        store.worlds().find(name).isPresent() ? List.of(Entity.values()) : List.<Entity>of()) {
      try (ElementCursor rows = store.elements().all(store.worlds().present(name), entity)) {
        if (!rows.nextBatch().isEmpty()) {
          throw new DorisGraphException(
              ErrorCode.DUPLICATE_KEY,
              "the world "
                  + Texts.quote(name)
                  + " has elements, and a restore overwrites nothing; choose another name, and give 'from'");
        }
      }
    }
  }

  private static void read(WorldTables tables, Entity entity, Consumer<ElementRow> reader) {
    ElementRecords records = new ElementRecords(entity);
    tables.of(entity).read(Expressions.alwaysTrue(), row -> reader.accept(records.read(row)));
  }

  private static DorisGraphException missing(String problem) {
    return new DorisGraphException(
        ErrorCode.WORLD_NOT_FOUND,
        problem + "; check the name and the setting 'project', or publish it first");
  }
}
