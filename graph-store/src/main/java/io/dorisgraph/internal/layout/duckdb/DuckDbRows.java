package io.dorisgraph.internal.layout.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.render.Renderer;
import io.dorisgraph.internal.value.SearchText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The statements that change vertices and edges in DuckDB. */
record DuckDbRows(DuckDbScript script, Engine engine, GraphDialect dialect, Commit commit) {
  /** Another program may have left a tombstone under the id of a new element. */
  void write(Edits edits, WriterPolicy writers) {
    String world = edits.world().name();
    for (Entity entity : Entity.values()) {
      List<Edits.Write> insertions = edits.insertions(entity);
      Set<String> gone = new LinkedHashSet<>();
      edits.removals(entity).forEach(row -> gone.add(row.id()));
      if (!writers.logsEveryWrite() || edits.world().isFork()) {
        insertions.forEach(write -> gone.add(write.row().id()));
      }
      new DuckDbIds(script, engine, entity.table(), entity).delete(world, gone);
      update(entity, world, Lists.transform(edits.updates(entity), Edits.Write::row));
      insert(entity, world, insertions);
    }
  }

  void write(BulkWrite bulk) {
    if (bulk instanceof BulkWrite.DeleteEvents events) {
      script.add(events.sql());
      return;
    }
    for (Entity entity : Entity.values()) {
      if (bulk instanceof BulkWrite.Publish load) {
        publish(load, entity);
      } else if (bulk instanceof BulkWrite.Copy copy) {
        copy.to().forEach(world -> copy(entity, copy.from(), world));
      } else if (bulk instanceof BulkWrite.Adopt adopt) {
        adopt(adopt, entity);
      } else if (bulk instanceof BulkWrite.Restate restate && entity == Entity.VERTEX) {
        script.add(
            "UPDATE entity_common o SET %s FROM %s r WHERE %s"
                .formatted(
                    Joiner.on(", ").withKeyValueSeparator(" = ").join(restate.values(dialect)),
                    dialect.stagedTable(entity.stagedTable()),
                    restate.condition(dialect)));
      } else if (bulk instanceof BulkWrite.Erase erase) {
        script.add(
            "DELETE FROM %s WHERE world_id = %s"
                .formatted(entity.table(), dialect.textLiteral(erase.world())));
      }
    }
  }

  private void publish(BulkWrite.Publish load, Entity entity) {
    String sql =
        entity == Entity.VERTEX
            ? """
            INSERT INTO entity_common BY NAME
            SELECT %2$s AS world_id, instance_id, object_type_id, attributes, attributes_exact,
              attributes_vectors, search_text,
                   %3$s AS commit_no, %4$s AS created_at, %4$s AS updated_at
            FROM %5$s WHERE world_id = %1$s
            ORDER BY instance_id"""
            : """
            INSERT INTO entity_edge BY NAME
            WITH vertex AS %6$s
            SELECT %2$s AS world_id, edge_id, relation_type, properties, properties_exact,
                   source_id, s.label1 AS source_type, target_id, t.label1 AS target_type,
                   %3$s AS commit_no, %4$s AS created_at
            FROM %5$s e
            JOIN vertex s ON s.id1 = source_id
            JOIN vertex t ON t.id1 = target_id
            WHERE e.world_id = %1$s
            ORDER BY source_id, target_id""";
    script.add(
        sql.formatted(
            dialect.textLiteral(load.stage()),
            dialect.textLiteral(load.world().name()),
            commit.number(),
            now(),
            dialect.stagedTable(entity.stagedTable()),
            Renderer.subquery(
                Scan.of(Entity.VERTEX, load.world(), List.of(Field.ID, Field.LABEL)),
                dialect,
                Layout.STANDARD)));
  }

  private void copy(Entity entity, String from, String to) {
    script.add(
        "INSERT INTO %1$s SELECT * REPLACE (%2$s AS world_id) FROM %1$s WHERE world_id = %3$s"
            .formatted(entity.table(), dialect.textLiteral(to), dialect.textLiteral(from)));
  }

  private void adopt(BulkWrite.Adopt adopt, Entity entity) {
    boolean vertex = entity == Entity.VERTEX;
    script.add(
        "INSERT INTO %s BY NAME SELECT %s AS world_id, %s AS created_at, %s%s FROM %s r%s ORDER BY %s"
            .formatted(
                entity.table(),
                dialect.textLiteral(adopt.fork().name()),
                now(),
                entity.fields().stream()
                    .map(field -> Scan.column(field).name() + " AS " + entity.column(field))
                    .collect(joining(", ")),
                vertex ? ", t.search_text" : "",
                adopt.rows(entity, dialect, Layout.STANDARD),
                vertex ? adopt.joinTexts(dialect) : "",
                vertex ? "id1" : "source_id, target_id"));
  }

  private void insert(Entity entity, String world, List<Edits.Write> writes) {
    InsertBatch.Builder<Edits.Write> batch =
        InsertBatch.of(entity.table(), writes)
            .text("created_by", write -> write.author().user())
            .text("status", Edits.Write::status)
            .constant("world_id", Literal.of(world))
            .constant("commit_no", Literal.of(commit.number()))
            .constant("created_at", Literal.of(commit.time()));
    if (entity == Entity.VERTEX) {
      batch.constant("updated_at", Literal.of(commit.time()));
      batch.text(SearchText.COLUMN, write -> write.row().attributes().document().searchText());
    }
    entity
        .contents()
        .forEach(
            field ->
                batch.column(entity.column(field), field.type(), write -> write.row().get(field)));
    script.insert(batch.build());
  }

  /** Updates in place, which keeps the columns that only other programs fill. */
  private void update(Entity entity, String world, List<ElementRow> rows) {
    DuckDbIds ids = new DuckDbIds(script, engine, entity.table(), entity);
    ids.inParts(
        world,
        rows,
        ElementRow::id,
        (some, condition) -> {
          InsertBatch versions =
              InsertBatch.of(entity.table(), some)
                  .text("id", ElementRow::id)
                  .text("plain", row -> row.get(Field.PLAIN))
                  .text("exact", row -> row.get(Field.EXACT))
                  .text("vectors", row -> row.get(Field.VECTORS))
                  .text("words", row -> row.attributes().document().searchText())
                  .build();
          script.add(
              "UPDATE %s SET %s = v.plain, %s = v.exact, commit_no = %s%s FROM (%s) v WHERE %s = v.id AND %s"
                  .formatted(
                      entity.table(),
                      entity.column(Field.PLAIN),
                      entity.column(Field.EXACT),
                      commit.number(),
                      entity == Entity.VERTEX
                          ? ", version = version + 1, updated_at = %s, attributes_vectors = v.vectors, search_text = %s"
                              .formatted(now(), dialect.searchText(SearchText.COLUMN, "v.words"))
                          : "",
                      script.query(versions),
                      entity.column(Field.ID),
                      condition));
        });
  }

  private String now() {
    return dialect.literal(commit.time(), SqlType.TIMESTAMP);
  }
}
