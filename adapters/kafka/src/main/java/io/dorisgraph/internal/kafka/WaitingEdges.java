package io.dorisgraph.internal.kafka;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.layout.table.CommitTable;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Limit;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Query;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.commit.WriteBatch;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The edges of a world that lack an end, because it has not come yet or has been removed. */
record WaitingEdges(Store store, WorldEntry world) {
  private static final int AT_ONCE = 50_000;

  long count() {
    Column count = new Column("count", SqlType.INTEGER);
    Aggregate total =
        new Aggregate(all(), List.of(), ImmutableMap.of(count, Exprs.total(Literal.ONE)));
    return store
        .reads()
        .open(world.waitingRoom(), room -> new Query(total, total.columns(), List.of()))
        .toList()
        .get(0)
        .integer(count);
  }

  /** Puts those that have both ends by now into the graph. */
  void release(KnownLabels labels) {
    for (int limit = AT_ONCE; count() > 0; ) {
      List<String> ready = ready(limit);
      if (ready.isEmpty()) {
        return;
      }
      try {
        store.commitAlone(
            batch -> {
              new UpdateResolver(store, store.worlds().current(world), labels, ready.size() > 1)
                  .reconsider(ready)
                  .addTo(batch, store, labels);
              return ready;
            });
      } catch (UpdateResolver.TooLarge e) {
        limit = (ready.size() + 1) / 2;
      }
    }
  }

  /**
   * Gives up those that have waited since that time. The listener first gets those that have never
   * been in the graph.
   */
  void expire(Instant since, BiConsumer<String, List<EdgeRow>> listener) {
    if (count() == 0) {
      return;
    }
    Relation old =
        all()
            .where(
                Exprs.test(
                    Operator.LESS_OR_EQUAL,
                    Scan.column(Field.COMMIT),
                    Literal.of(new CommitTable(store.tables()).lastBy(since))));
    store
        .elements()
        .of(world.waitingRoom(), Entity.EDGE, room -> new Query(old, old.columns(), List.of()))
        .forEachBatch(
            rows -> {
              listener.accept(
                  world.name(),
                  rows.stream()
                      .map(EdgeRow.class::cast)
                      .filter(edge -> edge.source().label().equals(UpdateResolver.UNKNOWN))
                      .toList());
              store.commitAlone(batch -> forget(rows, batch));
            });
  }

  /** Spares an edge that a message has renewed meanwhile. */
  private List<Change> forget(List<ElementRow> rows, WriteBatch batch) {
    Map<String, ElementRow> current =
        store
            .elements()
            .byIds(world.waitingRoom(), Entity.EDGE, Lists.transform(rows, ElementRow::id));
    List<Change> removals =
        rows.stream()
            .filter(
                row ->
                    current.containsKey(row.id()) && current.get(row.id()).commit() == row.commit())
            .map(row -> new Change(Entity.EDGE, row.id(), row, null, Author.UNKNOWN))
            .toList();
    new UpdateResolver.Outcome(store.worlds().current(world), List.of(), removals)
        .addTo(batch, store);
    return removals;
  }

  private List<String> ready(int limit) {
    Column id = Scan.column(Field.ID);
    Function<World, Query> plan =
        present -> {
          Relation edges = all();
          for (Field end : List.of(Field.SOURCE_ID, Field.TARGET_ID)) {
            Column vertex = new Column(Scan.column(end).name() + "_vertex", SqlType.TEXT);
            edges =
                new Join(
                    Join.Type.SEMI,
                    edges,
                    Scan.of(Entity.VERTEX, present, Map.of(vertex, Field.ID)),
                    Exprs.equal(Scan.column(end), vertex));
          }
          return new Query(new Limit(edges, List.of(), 0, limit), List.of(id), List.of());
        };
    return store.reads().open(store.worlds().present(world.name()), plan).toList().stream()
        .map(row -> row.text(id))
        .toList();
  }

  private Scan all() {
    return Scan.of(Entity.EDGE, world.waitingRoom(), Entity.EDGE.fields());
  }
}
