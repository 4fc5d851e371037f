package io.dorisgraph.internal.cypher.runtime;

import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operators that hold no rows back. */
public final class RowOperators {
  private RowOperators() {}

  public static Operator filter(Evaluator condition) {
    return (run, input) ->
        () -> {
          while (input.next()) {
            if (condition.holds(run)) {
              return true;
            }
          }
          return false;
        };
  }

  public static Operator assign(List<Integer> slots, List<Evaluator> values) {
    return (run, input) ->
        () -> {
          boolean hasNext = input.next();
          for (int i = 0; hasNext && i < slots.size(); i++) {
            run.row[slots.get(i)] = values.get(i).of(run);
          }
          return hasNext;
        };
  }

  /** A value that is no list counts as a list of one. */
  public static Operator unwind(Evaluator list, int slot) {
    return Operator.forEachRow(
        run -> {
          Object value = list.of(run);
          List<?> members =
              value instanceof List<?> several
                  ? several
                  : value == null ? List.of() : List.of(value);
          return Rows.each(
              members,
              member -> {
                run.tick();
                run.row[slot] = member;
              });
        });
  }

  public static Operator distinct(List<Evaluator> keys) {
    return (run, input) -> {
      Set<@Nullable Object> seen = new HashSet<>();
      return filter(
              unused -> {
                @Nullable Object[] values = Evaluator.all(keys, run);
                boolean isNew = seen.add(Grouping.key(values));
                if (isNew) {
                  run.hold(values, 2);
                }
                return isNew;
              })
          .open(run, input);
    };
  }

  /** Takes whether the rows before it come from writes, which must be done even for no row. */
  public static Operator page(Page page, boolean followsWrites) {
    return (run, input) ->
        new Rows() {
          private final long skip = page.skip(run);
          private final long end = page.end(run);
          private long taken;

          @Override
          public boolean next() {
            while (taken < end || (taken == 0 && followsWrites)) {
              if (!input.next()) {
                return false;
              } else if (++taken > skip && taken <= end) {
                return true;
              }
            }
            return false;
          }
        };
  }

  /** Runs the subquery to its end for each row. Without columns, it leaves the row as it is. */
  public static Operator apply(Operator subquery, List<Integer> columns, boolean isOptional) {
    return Operator.forEachRow(
        run -> {
          Run.Mark mark = run.mark();
          List<@Nullable Object[]> results = new ArrayList<>();
          for (Rows rows = subquery.open(run, Rows.times(1)); rows.next(); ) {
            if (!columns.isEmpty()) {
              results.add(run.keep());
            }
          }
          run.release(mark);
          if (results.isEmpty() && (isOptional || columns.isEmpty())) {
            columns.forEach(slot -> run.row[slot] = null);
            return Rows.times(1);
          }
          return Rows.of(run, results);
        });
  }

  public static Operator union(List<Operator> branches) {
    return Operator.forEachRow(
        run -> {
          Iterator<Operator> rest = branches.iterator();
          return Rows.times(branches.size()).flatMap(() -> rest.next().open(run, Rows.times(1)));
        });
  }

  public static Operator call(Procedure procedure, List<Evaluator> arguments, int slot) {
    return Operator.forEachRow(
        run -> {
          @Nullable Object[] values = Evaluator.all(arguments, run);
          for (int i = 0; i < values.length; i++) {
            Procedure.Field input = procedure.inputs().get(i);
            if (!ValueType.of(values[i]).mayBe(input.types())) {
              throw CypherException.type(input.expectation(), values[i]);
            }
          }
          return fill(run, procedure.body().call(run.graph, Arrays.asList(values)), slot);
        });
  }

  static Rows fill(Run run, Cursor<?> values, int slot) {
    Runnable disown = run.own(values::close);
    return () -> {
      run.tick();
      run.row[slot] = values.next();
      if (run.row[slot] == null) {
        disown.run();
      }
      return run.row[slot] != null;
    };
  }
}
