package io.dorisgraph.internal.sql.render;

import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Operator;
import java.util.HashSet;
import java.util.Set;

/**
 * Follows the NULLs that outer joins add, through a plan from its leaves upward, to find the joins
 * whose keys make a value of one. Doris may get those wrong (apache/doris#64102).
 */
final class OuterNulls {
  /** The columns in which an outer join's NULL may have arrived. */
  private final Set<Column> padded = new HashSet<>();

  /** Those that may hold a value that was made of such a NULL. */
  private final Set<Column> filled = new HashSet<>();

  void note(Column column, Expr value) {
    if (fills(value)) {
      filled.add(column);
    }
    if (value.columns().anyMatch(padded::contains)) {
      padded.add(column);
    }
  }

  /** Takes each join, after its inputs. */
  boolean areTurnedIntoKeys(Join join) {
    boolean found =
        Exprs.conjuncts(join.condition()).stream()
            .anyMatch(
                term ->
                    term instanceof Call call
                        && (call.operator() == Operator.SAME
                            ? fills(call)
                            : call.operator() == Operator.EQUAL
                                && call.arguments().stream().anyMatch(this::fills)));
    if (join.type() == Join.Type.LEFT || join.type() == Join.Type.LOOKUP) {
      padded.addAll(join.right().columns());
    }
    return found;
  }

  private boolean fills(Expr value) {
    return value instanceof Call
        ? value.columns().anyMatch(padded::contains)
        : value.columns().anyMatch(filled::contains);
  }
}
