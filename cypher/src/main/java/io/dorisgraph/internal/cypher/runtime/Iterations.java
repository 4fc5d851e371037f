package io.dorisgraph.internal.cypher.runtime;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The expressions that go through a list, or through the rows of a subquery. */
public final class Iterations {
  private Iterations() {}

  public static Evaluator of(
      Expr.Iteration.Form form, int slot, Evaluator list, Evaluator where, Evaluator value) {
    return run -> {
      List<?> members = list(list.of(run));
      return members == null
          ? null
          : form == Expr.Iteration.Form.LIST
              ? collect(run, members, slot, where, value)
              : quantify(run, members, slot, where, form);
    };
  }

  public static Evaluator reduce(
      int total, Evaluator initial, int slot, Evaluator list, Evaluator step) {
    return run -> {
      List<?> members = list(list.of(run));
      if (members == null) {
        return null;
      }
      Object sum = initial.of(run);
      for (Object member : members) {
        run.tick();
        run.row[total] = sum;
        run.row[slot] = member;
        sum = step.of(run);
      }
      return sum;
    };
  }

  /** Gives whether there is a row, the number of rows, or a list of their values, by the type. */
  public static Evaluator subquery(Operator block, ValueType type, Evaluator value) {
    return run -> {
      Run.Mark mark = run.mark();
      List<@Nullable Object> values = new ArrayList<>();
      long count = 0;
      for (Rows rows = block.open(run, Rows.times(1)); rows.next(); count++) {
        if (type == ValueType.LIST) {
          values.add(value.of(run));
          run.hold(Iterables.getLast(values), 1);
        }
      }
      run.release(mark);
      return type == ValueType.LIST
          ? values
          : type == ValueType.INTEGER ? (Object) count : (Object) (count > 0);
    };
  }

  /** What stands after IN. */
  static @Nullable List<?> list(@Nullable Object value) {
    if (value == null || value instanceof List) {
      return (List<?>) value;
    }
    throw CypherException.type("IN takes a list", value);
  }

  private static List<?> collect(
      Run run, List<?> members, int slot, Evaluator where, Evaluator value) {
    List<@Nullable Object> kept = new ArrayList<>();
    long bytes = 0;
    for (Object member : members) {
      run.tick();
      run.row[slot] = member;
      if (where.holds(run)) {
        kept.add(value.of(run));
        bytes += run.hold(Iterables.getLast(kept), 1);
      }
    }
    run.free(bytes);
    return kept;
  }

  /** It is null if the members for which the condition is null could turn it either way. */
  private static @Nullable Boolean quantify(
      Run run, List<?> members, int slot, Evaluator where, Expr.Iteration.Form form) {
    boolean sought = form != Expr.Iteration.Form.ALL;
    int enough = form == Expr.Iteration.Form.SINGLE ? 2 : 1;
    int found = 0;
    boolean isUnsure = false;
    for (Object member : members) {
      run.tick();
      run.row[slot] = member;
      Boolean truth = Evaluator.truth(where.of(run));
      isUnsure |= truth == null;
      if (truth != null && truth == sought && ++found == enough) {
        return form == Expr.Iteration.Form.ANY;
      }
    }
    return isUnsure
        ? null
        : form == Expr.Iteration.Form.SINGLE ? found == 1 : form != Expr.Iteration.Form.ANY;
  }
}
