package io.dorisgraph.internal.executor.function;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.executor.runtime.EdgeRef;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tests the label or one key of elements. On many vertices, it tests each distinct value once. */
final class ColumnTest implements RowTest {
  private static final byte UNKNOWN = 0;
  private static final byte FAILS = 1;
  private static final byte PASSES = 2;

  /** So many bytes can be cleared in the time of one test. */
  private static final int BYTES_PER_TEST = 128;

  private final Execution execution;
  private final Predicate<@Nullable Object> predicate;

  /** Null for the label. */
  private final @Nullable KeyReader key;

  private byte[] outcomes = {};
  private long tests;

  ColumnTest(Execution execution, @Nullable String key, Predicate<@Nullable Object> predicate) {
    this.execution = execution;
    this.predicate = predicate;
    this.key = key == null ? null : new KeyReader(execution.snapshot(), key);
  }

  @Override
  public boolean holds(@Nullable Object current, Trail trail) {
    if (current instanceof EdgeRef edge) {
      return passes(key == null ? edge.table().label() : key.cell(edge), edge);
    }
    return holdsAt(Elements.vertex(current), trail);
  }

  @Override
  public boolean holdsAt(int vertex, Trail trail) {
    PropertyColumn column = column();
    return outcome(column, vertex, column.code(vertex)) == PASSES;
  }

  @Override
  public int select(int[] vertices, int from, int to, Trail trail, int[] selected) {
    PropertyColumn column = column();
    // All codes are fetched first, so that their cache misses overlap.
    column.codes(vertices, from, to, selected);
    int count = 0;
    for (int i = from; i < to; i++) {
      byte outcome = outcome(column, vertices[i], selected[i - from]);
      // Without a branch, which the processor could not foresee.
      selected[count] = vertices[i];
      count += outcome - FAILS;
    }
    return count;
  }

  private PropertyColumn column() {
    return key == null ? execution.vertices().labels() : key.vertexColumn();
  }

  private byte outcome(PropertyColumn column, int vertex, int code) {
    byte known = code >= 0 && code < outcomes.length ? outcomes[code] : UNKNOWN;
    return known == UNKNOWN ? test(column, vertex, code) : known;
  }

  private byte test(PropertyColumn column, int vertex, int code) {
    Object cell = column.get(vertex);
    byte outcome = passes(cell, new VertexRef(vertex)) ? PASSES : FAILS;
    if (outcomes.length == 0 && ++tests * BYTES_PER_TEST > column.dictionary().size()) {
      execution.allocate(column.dictionary().size());
      outcomes = new byte[column.dictionary().size()];
    }
    if (code >= 0 && code < outcomes.length && cell != Cell.IN_ROW) {
      outcomes[code] = outcome;
    }
    return outcome;
  }

  private boolean passes(Object cell, Object element) {
    if (cell == Cell.IN_ROW) {
      return requireNonNull(key).fromRow(element).stream()
          .anyMatch(each -> predicate.test(each.value()));
    }
    return cell != Cell.MISSING && predicate.test(cell == Cell.NULL ? null : cell);
  }
}
