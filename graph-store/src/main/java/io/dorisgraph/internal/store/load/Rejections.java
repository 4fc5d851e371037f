package io.dorisgraph.internal.store.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.stage.StageWriter;
import io.dorisgraph.internal.layout.stage.StagedTables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Document;
import java.util.Iterator;
import java.util.function.Consumer;

/** The rows that a load leaves out, which may be all. The engine holds them, and sorts them. */
final class Rejections implements AutoCloseable {

  private final StagedTables staged;
  private final StageWriter stage;

  Rejections(Tables tables) {
    this.staged = new StagedTables(tables);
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

  /** Passes on these and the others, by origin. */
  void reportWith(Rejections others, Consumer<Iterator<LoadPolicy.Rejection>> reader) {
    staged.readTexts(stage.filled(), others.stage.filled(), LoadPolicy.Rejection::new, reader);
  }

  @Override
  public void close() {
    stage.close();
  }
}
