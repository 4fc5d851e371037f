package io.dorisgraph.internal.executor.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps rows, within the run's memory. */
public final class RowBuffer extends Sink {
  /** About what a row takes, with a small map or path. */
  public static final int ROW_BYTES = 128;

  /** One of them. */
  public record Row(@Nullable Object object, Trail trail, long bulk) {
    @CanIgnoreReturnValue
    public boolean sendTo(Sink sink) {
      return sink.object(object, trail, bulk);
    }
  }

  private final Execution execution;
  private final int capacity;
  private List<Row> rows = new ArrayList<>();

  public RowBuffer(Execution execution) {
    this(execution, Integer.MAX_VALUE);
  }

  /** Takes the most rows that it may hold. */
  public RowBuffer(Execution execution, int capacity) {
    this.execution = execution;
    this.capacity = capacity;
  }

  public static void send(List<Row> rows, Sink sink) {
    for (Row row : rows) {
      if (!row.sendTo(sink)) {
        return;
      }
    }
  }

  @Override
  public boolean object(@Nullable Object object, Trail trail, long bulk) {
    if (rows.size() == capacity) {
      throw new Retreat("it has too many results to hold");
    }
    execution.allocate(ROW_BYTES);
    rows.add(new Row(object, trail, bulk));
    return true;
  }

  /** The rows so far, which it then forgets. */
  public List<Row> take() {
    List<Row> taken = rows;
    rows = new ArrayList<>();
    execution.free((long) ROW_BYTES * taken.size());
    return taken;
  }

  @Override
  public void end() {}
}
