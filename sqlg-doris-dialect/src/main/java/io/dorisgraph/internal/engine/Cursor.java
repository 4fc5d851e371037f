package io.dorisgraph.internal.engine;

import io.dorisgraph.internal.dialect.GraphDialect;
import io.dorisgraph.internal.plan.Column;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A result that streams, in batches. It holds a connection until it is read to its end, closed, or
 * collected: Gremlin programs often take one result of a traversal and forget the rest.
 */
public final class Cursor implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final int BATCH_ROWS = 1_000;
  private static final int BATCH_CHARACTERS = 4 << 20;

  private final OpenResult result;
  private final Cleaner.Cleanable closer;
  private final List<Column> columns;
  private final Map<Column, Integer> positions;
  private final Trace.Entry trace;
  private final GraphDialect dialect;
  private List<Row> ahead = List.of();
  private boolean ended;

  Cursor(OpenResult result, List<Column> columns, GraphDialect dialect, Trace.Entry trace) {
    this.trace = trace;
    this.dialect = dialect;
    this.result = result;
    this.closer = CLEANER.register(this, result::close);
    this.columns = columns;
    this.positions = Row.positions(columns);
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

  private List<Row> fetch() {
    try {
      return ended ? List.of() : trace.timing(() -> result.read(this::readBatch));
    } catch (RuntimeException e) {
      close();
      throw e;
    } finally {
      Reference.reachabilityFence(this);
      if (ended) {
        closer.clean();
      }
    }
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
    ended = true;
    ahead = List.of();
    closer.clean();
  }

  private List<Row> readBatch(ResultSet rows) throws SQLException {
    List<Row> batch = new ArrayList<>();
    long characters = 0;
    while (batch.size() < BATCH_ROWS && characters < BATCH_CHARACTERS) {
      if (!rows.next()) {
        ended = true;
        result.finish();
        break;
      }
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = dialect.read(rows, i + 1, columns.get(i).type());
        characters += values[i] instanceof String text ? text.length() : 0;
      }
      batch.add(new Row(positions, values, dialect));
    }
    trace.addRows(batch.size());
    return batch;
  }
}
