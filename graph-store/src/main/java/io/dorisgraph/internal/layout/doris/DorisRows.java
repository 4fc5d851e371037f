package io.dorisgraph.internal.layout.doris;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.render.Renderer;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.SearchText;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The INSERTs that change vertices and edges on Doris, where an insert replaces the row of its key.
 *
 * @param updates takes those that carry other programs' columns over from the old rows
 */
record DorisRows(
    DorisScript script,
    DorisScript updates,
    CarriedColumnsCheck carried,
    GraphDialect dialect,
    Layout layout,
    Commit commit) {

  /** Stands for the status of a row that is to go. */
  private static final String GONE = "";

  /**
   * One statement for the rows that come and go, and one for those that change. No key comes twice.
   */
  void write(Edits edits) {
    String world = edits.world().name();
    for (Entity entity : Entity.values()) {
      Map<List<?>, Edits.Write> writes = new LinkedHashMap<>();
      for (ElementRow row : edits.removals(entity)) {
        writes.put(key(row), new Edits.Write(row.with(Attributes.NONE), GONE, Author.UNKNOWN));
      }
      edits.insertions(entity).forEach(write -> writes.put(key(write.row()), write));
      InsertBatch.Builder<Edits.Write> batch =
          batch(entity, writes.values())
              .text(
                  "status", write -> write.status().equals(GONE) ? Entity.DELETED : write.status());
      if (layout.has(entity.table(), "created_by")) {
        batch.text("created_by", write -> write.author().user());
      }
      script.insert(
          batch.build(),
          Maps.filterKeys(stamps(entity, world), column -> !column.equals("status")),
          "");

      Map<String, String> kept = stamps(entity, world);
      updates
          .insert(
              batch(entity, edits.updates(entity)).build(),
              kept,
              keepOtherColumns(entity, world, kept))
          .ifPresent(from -> carried.watch(carriedColumns(entity), from));
    }
  }

  void write(BulkWrite bulk) {
    if (bulk instanceof BulkWrite.DeleteEvents events) {
      script.delete(events.sql());
      return;
    }
    // Edges go first, so that it makes no difference whether a statement sees the one before it.
    for (Entity entity : List.of(Entity.EDGE, Entity.VERTEX)) {
      if (bulk instanceof BulkWrite.Publish load) {
        publish(load, entity);
      } else if (bulk instanceof BulkWrite.Copy copy) {
        // One statement, so that another program's write is in all of the copies or in none.
        String names =
            dialect.constants(
                List.of("copy_name"),
                Lists.transform(copy.to(), name -> List.of(dialect.textLiteral(name))));
        insertAgain(
            entity, copy.from(), "world_id", "n.copy_name", " JOIN (" + names + ") n ON TRUE");
      } else if (bulk instanceof BulkWrite.Adopt adopt) {
        Map<String, String> values = stamps(entity, adopt.fork().name());
        entity
            .fields()
            .forEach(field -> values.put(entity.column(field), "r." + Scan.column(field).name()));
        script.storeDocument(values, entity.column(Field.PLAIN));
        String from = adopt.rows(entity, dialect, layout) + " r";
        if (entity == Entity.VERTEX) {
          values.put(SearchText.COLUMN, "t." + SearchText.COLUMN);
          from += adopt.joinTexts(dialect);
        }
        script.insertAll(entity.table(), values, from);
      } else if (bulk instanceof BulkWrite.Restate restate && entity == Entity.VERTEX) {
        Map<String, String> values =
            new LinkedHashMap<>(
                Maps.toMap(
                    layout.columns().row(entity.table()).keySet(),
                    column -> "o." + dialect.maybeWrapInQoutes(column)));
        values.putAll(restate.values(dialect));
        String from = "entity_common o JOIN staged_vertex r ON " + restate.condition(dialect);
        updates.insertAll(entity.table(), values, from);
        carried.watch(carriedColumns(entity), from);
      } else if (bulk instanceof BulkWrite.Erase erase) {
        insertAgain(entity, erase.world(), DorisSchema.DELETE_SIGN, "1", "");
      }
    }
  }

  /** The label of an end is that of a vertex in the load, or else in the world. */
  private void publish(BulkWrite.Publish load, Entity entity) {
    Map<String, String> values = stamps(entity, load.world().name());
    entity
        .contents()
        .forEach(field -> values.put(entity.column(field), read(entity.column(field))));
    String joins = "";
    if (entity == Entity.VERTEX) {
      values.put(SearchText.COLUMN, read(SearchText.COLUMN));
    } else {
      List<Field> names = List.of(Field.ID, Field.LABEL);
      Scan known = Scan.of(Entity.VERTEX, load.world(), names);
      Relation vertices =
          new Union(
              List.of(known.in(World.root(load.stage()), Scan.Source.STAGED), known),
              known.columns());
      values.put("source_type", "s.label1");
      values.put("target_type", "t.label1");
      joins =
          " JOIN %1$s s ON s.id1 = r.source_id JOIN %1$s t ON t.id1 = r.target_id"
              .formatted(Renderer.subquery(vertices, dialect, layout));
    }
    // A VARIANT that is copied keeps the types of its table's paths, which the exact column undoes.
    script.insert(
        entity.table(),
        values,
        "%s r%s WHERE r.world_id = %s"
            .formatted(entity.stagedTable(), joins, dialect.textLiteral(load.stage())),
        entity == Entity.VERTEX ? load.vertices() : load.edges());
  }

  /** Inserts each row of a world, whole, but for one column. */
  private void insertAgain(Entity entity, String world, String column, String sql, String joins) {
    Map<String, String> values =
        new LinkedHashMap<>(Maps.toMap(layout.columns().row(entity.table()).keySet(), this::read));
    values.put(column, sql);
    script.insertAll(
        entity.table(),
        values,
        entity.table() + " r" + joins + " WHERE r.world_id = " + dialect.textLiteral(world));
  }

  private String read(String column) {
    return "r." + dialect.maybeWrapInQoutes(column);
  }

  private static InsertBatch.Builder<Edits.Write> batch(
      Entity entity, Collection<Edits.Write> writes) {
    InsertBatch.Builder<Edits.Write> batch =
        InsertBatch.of(entity.table(), writes)
            .column(
                DorisSchema.DELETE_SIGN,
                SqlType.INTEGER,
                write -> write.status().equals(GONE) ? 1L : 0L);
    entity
        .contents()
        .forEach(
            field ->
                batch.column(entity.column(field), field.type(), write -> write.row().get(field)));
    if (entity == Entity.VERTEX) {
      batch.text(SearchText.COLUMN, write -> write.row().attributes().document().searchText());
    }
    return batch;
  }

  private Map<String, String> stamps(Entity entity, String world) {
    String now = dialect.literal(commit.time(), SqlType.TIMESTAMP);
    Map<String, String> stamps = new LinkedHashMap<>();
    stamps.put("world_id", dialect.textLiteral(world));
    stamps.put("commit_no", Long.toString(commit.number()));
    stamps.put("status", dialect.textLiteral(Entity.ACTIVE));
    stamps.put("created_at", now);
    stamps.put("updated_at", now);
    stamps.put("version", "1");
    stamps.keySet().removeIf(column -> !layout.has(entity.table(), column));
    return stamps;
  }

  /**
   * Takes over from the old row the columns that an update leaves alone, and returns the join to
   * it.
   */
  private String keepOtherColumns(Entity entity, String world, Map<String, String> values) {
    Set<String> written =
        entity.contents().stream().map(entity::column).collect(Collectors.toSet());
    for (String column : Sets.difference(layout.columns().row(entity.table()).keySet(), written)) {
      String old = "o." + dialect.maybeWrapInQoutes(column);
      switch (column) {
        case "world_id", "commit_no", "updated_at" -> {
          /* These are written again. */
        }
        case SearchText.COLUMN -> values.put(column, dialect.searchText(old, read(column)));
        case "version" -> values.put(column, "COALESCE(" + old + " + 1, 1)");
        default ->
            values.merge(column, old, (fresh, unused) -> "COALESCE(" + old + ", " + fresh + ")");
      }
    }
    // An edge's id is not enough: tombstones and other programs' edges may have it too.
    String sameKey =
        keyFields(entity)
            .map(field -> "o.%1$s = r.%1$s".formatted(entity.column(field)))
            .collect(Collectors.joining(" AND "));
    return " LEFT JOIN %s o ON %s AND o.world_id = %s AND %s"
        .formatted(
            entity.table(),
            sameKey,
            dialect.textLiteral(world),
            GraphDialect.isLive(layout, entity.table(), "o.").orElseThrow());
  }

  /** With the id, which tells whose values they are. */
  private Map<String, Layout.Definition> carriedColumns(Entity entity) {
    return Maps.filterKeys(
        layout.columns().row(entity.table()),
        column ->
            column.equals(entity.column(Field.ID))
                || entity.contents().stream().map(entity::column).noneMatch(column::equals));
  }

  private List<?> key(ElementRow row) {
    return keyFields(row.entity()).map(row::get).toList();
  }

  private Stream<Field> keyFields(Entity entity) {
    Set<String> key = layout.uniqueKey(entity.table());
    return entity.fields().stream().filter(field -> key.contains(entity.column(field)));
  }
}
