package io.dorisgraph.internal.store;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.value.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/** The key summary of each world. The {@link Catalog} changes it, under its own lock. */
final class KeyCatalog {
  static final String TABLE = "graph_key";
  static final Column KEY = new Column("property_key", SqlType.TEXT);

  private static final Column WORLD = new Column("world_id", SqlType.TEXT);
  private static final Column ENTITY = new Column("element_kind", SqlType.TEXT);
  private static final Column KIND = new Column("value_kind", SqlType.TEXT);
  private static final Column NUMBER = new Column("commit_no", SqlType.INTEGER);

  static final ImmutableList<Column> COLUMNS = ImmutableList.of(WORLD, ENTITY, KEY, KIND, NUMBER);

  private final Map<String, KeySummary> stored = new HashMap<>();

  /** Also has the keys of commits that are being written, or have failed. */
  private final Map<String, KeySummary> announced = new ConcurrentHashMap<>();

  KeySummary of(String world) {
    return announced.getOrDefault(world, KeySummary.EMPTY);
  }

  /** Tells readers of a commit's keys, and gives the rows of those that are not stored yet. */
  Batch announce(WriteBatch.Part part, Literal commit) {
    announced.put(part.world(), of(part.world()).plus(part.uses()));
    return Batch.of(TABLE, Sets.difference(part.uses(), stored(part.world()).uses()))
        .text(ENTITY.name(), use -> use.entity().name())
        .text(KEY.name(), KeySummary.Use::key)
        .text(KIND.name(), use -> use.kind().tag())
        .constant(WORLD.name(), Literal.of(part.world()))
        .constant(NUMBER.name(), commit)
        .build();
  }

  /** Takes rows of the table, and for each world the commit after which they count. */
  void learn(List<Row> rows, ToLongFunction<String> after) {
    SetMultimap<String, KeySummary.Use> uses = LinkedHashMultimap.create();
    for (Row row : rows) {
      if (row.integer(NUMBER) > after.applyAsLong(row.text(WORLD))) {
        uses.put(
            row.text(WORLD),
            new KeySummary.Use(
                Entity.valueOf(row.text(ENTITY)), row.text(KEY), Kind.ofTag(row.text(KIND))));
      }
    }
    Multimaps.asMap(uses).forEach(this::noteStored);
  }

  void noteStored(String world, Set<KeySummary.Use> uses) {
    stored.put(world, stored(world).plus(uses));
    announced.put(world, of(world).plus(uses));
  }

  void forget(String world) {
    stored.remove(world);
    announced.remove(world);
  }

  private KeySummary stored(String world) {
    return stored.getOrDefault(world, KeySummary.EMPTY);
  }
}
