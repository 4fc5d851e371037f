package io.dorisgraph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.value.Document;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** The rows that a load leaves out, which may be all. The engine holds them, and sorts them. */
final class Rejections implements AutoCloseable {
  private static final Column ORIGIN = new Column("origin", SqlType.INTEGER);
  private static final Column REASON = new Column("reason", SqlType.TEXT);

  private final Engine engine;
  private final StageWriter stage;

  Rejections(Tables tables) {
    this.engine = tables.engine();
    this.stage = new StageWriter(tables);
  }

  void add(long origin, String reason) {
    // A reason may quote the very half of a surrogate pair that it is about.
    String storable = new String(reason.getBytes(UTF_8), UTF_8);
    Document document = new Document("{}", storable, null, null);
    stage.add(
        Entity.VERTEX,
        new StagedRow(Long.toString(origin), null, document, StagedRow.Ends.NONE, origin));
  }

  long count() {
    return stage.count();
  }

  /** Hands over these and the others, by origin. */
  void reportWith(Rejections others, Consumer<Iterator<LoadPolicy.Rejection>> reader) {
    GraphDialect dialect = engine.dialect();
    String sql =
        "SELECT origin, attributes_exact FROM %s WHERE world_id IN (%s, %s) ORDER BY origin"
            .formatted(
                dialect.stagedTable(Entity.VERTEX.stagedTable()),
                dialect.textLiteral(stage.filled()),
                dialect.textLiteral(others.stage.filled()));
    try (Cursor cursor = engine.query(sql, List.of(ORIGIN, REASON))) {
      reader.accept(
          Iterators.transform(
              cursor.rows(),
              row -> new LoadPolicy.Rejection(row.integer(ORIGIN), row.text(REASON))));
    }
  }

  @Override
  public void close() {
    stage.close();
  }
}
