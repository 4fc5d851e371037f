package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.function.KeyReader;
import io.dorisgraph.internal.executor.runtime.EdgeRef;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The operators that move a row from its object to others, without a hop. */
public final class Moves {
  private Moves() {}

  /** What one of them does with a row. */
  private interface Move {
    boolean from(@Nullable Object object, Trail trail, long bulk);
  }

  public static Operator project(Evaluator.Factory expression) {
    return (execution, next) -> {
      Evaluator evaluator = expression.open(execution);
      return new Pipe(next) {
        @Override
        public boolean object(@Nullable Object object, Trail trail, long bulk) {
          execution.work(1);
          Object value = evaluator.of(object, trail);
          return value == Cell.MISSING || next.object(value, trail, bulk);
        }
      };
    };
  }

  public static Operator endpoint(Node.Endpoint.Side side) {
    return (execution, next) ->
        pipe(
            next,
            (object, trail, bulk) -> {
              EdgeRef edge = Elements.edge(object);
              return switch (side) {
                case SOURCE -> next.vertex(edge.source(), trail, bulk);
                case TARGET -> next.vertex(edge.target(), trail, bulk);
                case BOTH ->
                    next.vertex(edge.source(), trail, bulk)
                        && next.vertex(edge.target(), trail, bulk);
                case OTHER ->
                    next.vertex(
                        edge.from() == edge.source() ? edge.target() : edge.source(), trail, bulk);
              };
            });
  }

  /** The values under one key. */
  public static Operator values(String key) {
    return (execution, next) -> {
      KeyReader reader = new KeyReader(execution.snapshot(), key);
      return pipe(
          next,
          (element, trail, bulk) -> {
            Object cell = reader.cell(element);
            if (cell == Cell.IN_ROW) {
              return each(KeyReader.values(reader.fromRow(element)), next, trail, bulk);
            }
            return cell == Cell.MISSING
                || next.object(cell == Cell.NULL ? null : cell, trail, bulk);
          });
    };
  }

  /** The values under the keys that pass a test, in the order that the element has them in. */
  public static Operator values(Predicate<String> keys) {
    return (execution, next) ->
        pipe(
            next,
            (element, trail, bulk) -> {
              Attributes attributes = Elements.row(execution.snapshot(), element).attributes();
              execution.work(attributes.document().length());
              for (Map.Entry<String, List<StoredProperty>> entry : attributes.asMap().entrySet()) {
                if (keys.test(entry.getKey())
                    && !each(KeyReader.values(entry.getValue()), next, trail, bulk)) {
                  return false;
                }
              }
              return true;
            });
  }

  public static Operator unwind() {
    return (execution, next) ->
        pipe(
            next,
            (object, trail, bulk) -> {
              if (object == null || object.getClass().isArray()) {
                throw Retreat.unexpectedValue();
              }
              Iterable<?> members =
                  object instanceof Map<?, ?> map
                      ? map.entrySet()
                      : object instanceof Iterable<?> iterable ? iterable : List.of(object);
              execution.work(members instanceof Collection<?> collection ? collection.size() : 1);
              return each(members, next, trail, bulk);
            });
  }

  /** The members of a collection. Unlike {@link #unwind}, it takes no other object. */
  public static Operator members() {
    return (execution, next) ->
        pipe(
            next,
            (object, trail, bulk) -> {
              if (!(object instanceof Collection<?> members)) {
                throw Retreat.unexpectedValue();
              }
              execution.work(members.size());
              return each(members, next, trail, bulk);
            });
  }

  /** Puts the constants in the place of each row. */
  public static Operator constants(List<Expression.Constant> constants) {
    List<@Nullable Object> values = new ArrayList<>();
    constants.forEach(constant -> values.add(constant.value()));
    return (execution, next) ->
        pipe(next, (object, trail, bulk) -> each(values, next, trail, bulk));
  }

  private static boolean each(Iterable<?> objects, Sink next, Trail trail, long bulk) {
    for (Object object : objects) {
      if (!next.object(object, trail, bulk)) {
        return false;
      }
    }
    return true;
  }

  private static Sink pipe(Sink next, Move move) {
    return new Pipe(next) {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        return move.from(object, trail, bulk);
      }
    };
  }
}
