package io.dorisgraph.internal.executor.operator;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.graphindex.Dictionary;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import io.dorisgraph.internal.graphindex.Slice;
import io.dorisgraph.internal.graphindex.VertexTable;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.ValuePredicate;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds vertices: by their ids, by a value or a label that a later filter asks for, or all of them.
 * The filters still apply, so it may find too many.
 *
 * @param ids a list of them, or null for any
 * @param filters the tests that directly follow the scan
 */
public record VertexScan(@Nullable Expression ids, List<Condition.Test> filters)
    implements Operator {
  public static final Expression LABEL = new Expression.Token(Expression.Token.Name.LABEL);

  @Override
  public Sink open(Execution execution, Sink next) {
    return new Pipe(next) {
      private @Nullable Slice found;

      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        Slice vertices = found == null ? find(execution) : found;
        found = vertices;
        execution.work(1 + vertices.size());
        return next.vertices(vertices.vertices, vertices.from, vertices.to, trail, bulk);
      }
    };
  }

  public Slice find(Execution execution) {
    VertexTable table = execution.vertices();
    Slice found = new Slice();
    if (ids != null) {
      List<?> wanted = (List<?>) requireNonNull(execution.argument(ids));
      found.vertices = new int[wanted.size()];
      for (Object id : wanted) {
        int vertex = table.find((String) id);
        if (vertex != Dictionary.NONE) {
          found.vertices[found.to++] = vertex;
        }
      }
    } else if (!seek(execution, false, found) && !seek(execution, true, found)) {
      table.labels().seekAll(found);
    }
    return found;
  }

  /** Looks up what the first filter of one kind asks for, if there is one that can be. */
  private boolean seek(Execution execution, boolean byLabel, Slice found) {
    for (Condition.Test filter : filters) {
      PropertyColumn column =
          filter.subject() instanceof Expression.Property property && !byLabel
              ? execution.vertices().column(property.key())
              : filter.subject().equals(LABEL) && byLabel ? execution.vertices().labels() : null;
      Set<Object> cells = column == null ? null : cells(filter.predicate(), column, execution);
      if (column != null && cells != null) {
        if (!byLabel) {
          cells.add(Cell.IN_ROW);
        }
        column.seek(cells, found);
        return true;
      }
    }
    return false;
  }

  /** All the plain values that can pass the predicate, or null if they cannot be listed. */
  private static @Nullable Set<Object> cells(
      ValuePredicate predicate, PropertyColumn column, Execution execution) {
    if (!(predicate instanceof ValuePredicate.Comparison comparison)) {
      return null;
    }
    Object operand = execution.argument(comparison.operand());
    Collection<?> values;
    if (comparison.operator() == ValuePredicate.Operator.EQ) {
      values = Collections.singleton(operand);
    } else if (comparison.operator() == ValuePredicate.Operator.WITHIN
        && operand instanceof Collection<?> members) {
      values = members;
    } else {
      return null;
    }
    Set<Object> cells = new LinkedHashSet<>();
    for (Object value : values) {
      if (value instanceof String || value instanceof Boolean || value instanceof UUID) {
        cells.add(value);
      } else if ((value instanceof Integer || value instanceof Long)
          && !column.hasUnusualNumbers()) {
        // The number may be stored as either type. Whatever else this finds, the filter drops.
        Collections.addAll(cells, ((Number) value).longValue(), ((Number) value).intValue());
      } else {
        return null;
      }
    }
    return cells;
  }
}
