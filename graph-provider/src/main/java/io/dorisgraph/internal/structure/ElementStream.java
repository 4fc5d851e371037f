package io.dorisgraph.internal.structure;

import com.google.common.collect.AbstractIterator;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.store.read.ElementCursor;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** The elements of a cursor, made a batch at a time. */
final class ElementStream<E> extends AbstractIterator<E> implements CloseableIterator<E> {
  private final ElementCursor cursor;
  private final Function<List<ElementRow>, List<E>> maker;
  private Iterator<E> batch = Collections.emptyIterator();

  ElementStream(ElementCursor cursor, Function<List<ElementRow>, List<E>> maker) {
    this.cursor = cursor;
    this.maker = maker;
  }

  @Override
  protected @Nullable E computeNext() {
    while (!batch.hasNext()) {
      List<ElementRow> rows = cursor.nextBatch();
      if (rows.isEmpty()) {
        return endOfData();
      }
      batch = maker.apply(rows).iterator();
    }
    return batch.next();
  }

  @Override
  public void close() {
    cursor.close();
  }
}
