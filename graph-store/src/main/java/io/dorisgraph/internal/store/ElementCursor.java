package io.dorisgraph.internal.store;

import com.google.common.collect.Iterators;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Scan;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** Streams whole vertices or edges. */
public final class ElementCursor implements AutoCloseable {
  private final Cursor cursor;
  private final Entity entity;

  private final boolean shared;

  ElementCursor(Cursor cursor, Entity entity, boolean shared) {
    this.shared = shared;
    this.cursor = cursor;
    this.entity = entity;
  }

  /** The next elements, or none at the end. */
  public List<ElementRow> nextBatch() {
    return cursor.nextBatch().stream().map(this::element).toList();
  }

  /** The elements that are left, as they come. */
  public Iterator<ElementRow> rows() {
    return Iterators.transform(cursor.rows(), this::element);
  }

  /** Reads the elements that are left, and closes this. */
  void forEach(Consumer<ElementRow> action) {
    forEachBatch(rows -> rows.forEach(action));
  }

  public void forEachBatch(Consumer<List<ElementRow>> action) {
    try (cursor) {
      for (List<ElementRow> rows = nextBatch(); !rows.isEmpty(); rows = nextBatch()) {
        action.accept(rows);
      }
    }
  }

  @Override
  public void close() {
    cursor.close();
  }

  private ElementRow element(Row row) {
    return ElementRow.read(entity, field -> row.get(Scan.column(field)), shared);
  }
}
