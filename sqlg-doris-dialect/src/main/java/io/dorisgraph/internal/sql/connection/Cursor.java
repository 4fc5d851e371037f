package io.dorisgraph.internal.sql.connection;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.value.JsonRows;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * A result that streams, in batches. It holds a connection until it is read to its end, closed, or
 * collected: Gremlin programs often take one result of a traversal and forget the rest.
 */
public final class Cursor implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int BATCH_ROWS = 1_000;
  private static final int BATCH_CHARACTERS = 4 << 20;

  private static final int VALUE_BYTES = 64;

  /** All the rows of a result, and about how much of the heap they take. */
  public record Whole(List<Row> rows, long bytes) {
    /** Reads what {@link #toJson} has written. */
    public static Whole ofJson(String json, List<Column> columns, GraphDialect dialect) {
      Map<Column, Integer> positions = Row.positions(columns);
      List<Row> rows =
          JsonRows.read(json, columns.size()).stream()
              .map(values -> new Row(positions, values.toArray(), dialect))
              .toList();
      return new Whole(
          rows, 2L * json.length() + (long) VALUE_BYTES * columns.size() * rows.size());
    }

    public String toJson(List<Column> columns) {
      return JsonRows.write(rows, columns, Row::get);
    }

    public Cursor replay(String sql) {
      QueryContext.bound().record(sql).addCachedRows(rows.size());
      return new Cursor(rows);
    }
  }

  private record Source(
      OpenResult result,
      Cleaner.Cleanable closer,
      List<Column> columns,
      Map<Column, Integer> positions,
      GraphDialect dialect,
      Trace.Entry trace) {}

  /** Null once no more rows are to come. */
  private @Nullable Source source;

  private List<Row> ahead = List.of();
  private long bytes;

  Cursor(OpenResult result, List<Column> columns, GraphDialect dialect, Trace.Entry trace) {
    this.source =
        new Source(
            result,
            CLEANER.register(this, result::close),
            columns,
            Row.positions(columns),
            dialect,
            trace);
  }

  private Cursor(List<Row> rows) {
    this.ahead = rows;
  }

  /** Reads the first rows, so that a statement that fails early does so before any row is used. */
  Cursor start() {
    ahead = nextBatch();
    return this;
  }

  /** The first row of a result of which nothing has been taken, if it has one. */
  public Optional<Row> first() {
    return ahead.stream().findFirst();
  }

  /** The next rows, or none at the end. */
  public List<Row> nextBatch() {
    List<Row> batch = ahead;
    ahead = List.of();
    return batch.isEmpty() ? fetch() : batch;
  }

  /** The rows of a result of which nothing has been taken, if they are all in. */
  public Optional<Whole> whole() {
    return source == null ? Optional.of(new Whole(List.copyOf(ahead), bytes)) : Optional.empty();
  }

  private List<Row> fetch() {
    Source open = source;
    if (open == null) {
      return List.of();
    }
    try {
      // Whoever collects the rows may never look, and a fast statement is hardly ever waited for.
      if (Thread.interrupted()) {
        throw new TraversalInterruptedException();
      }
      return open.trace().timing(() -> open.result().read(rows -> readBatch(open, rows)));
    } catch (RuntimeException e) {
      close();
      throw e;
    } finally {
      Reference.reachabilityFence(this);
      if (source == null) {
        open.closer().clean();
      }
    }
  }

  /** The rows that are left, as they come. */
  public Iterator<Row> rows() {
    return Iterators.concat(
        new AbstractIterator<Iterator<Row>>() {
          @Override
          protected @Nullable Iterator<Row> computeNext() {
            List<Row> batch = nextBatch();
            return batch.isEmpty() ? endOfData() : batch.iterator();
          }
        });
  }

  /** All the rows that are left. */
  public List<Row> toList() {
    List<Row> rows = new ArrayList<>();
    for (List<Row> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
      rows.addAll(batch);
    }
    return rows;
  }

  @Override
  public void close() {
    Source open = source;
    source = null;
    ahead = List.of();
    if (open != null) {
      open.closer().clean();
    }
  }

  private List<Row> readBatch(Source open, ResultSet rows) throws SQLException {
    List<Column> columns = open.columns();
    List<Row> batch = new ArrayList<>();
    long characters = 0;
    while (batch.size() < BATCH_ROWS && characters < BATCH_CHARACTERS) {
      if (!rows.next()) {
        source = null;
        open.result().finish();
        break;
      }
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = open.dialect().read(rows, i + 1, columns.get(i).type());
        characters += values[i] instanceof String text ? text.length() : 0;
      }
      batch.add(new Row(open.positions(), values, open.dialect()));
    }
    bytes += 2 * characters + (long) VALUE_BYTES * columns.size() * batch.size();
    open.trace().addRows(batch.size());
    return batch;
  }
}
