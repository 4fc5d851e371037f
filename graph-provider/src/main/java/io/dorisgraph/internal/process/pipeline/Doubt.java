package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.Limit;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.List;

/**
 * The traversers of a {@code repeat()} that were still looping where the statement stopped spelling
 * it out. If there are any, the answer may lack something.
 *
 * @param rows they have the columns of their pipeline's scope
 * @param patience how many are worth another statement
 */
record Doubt(Relation rows, long patience) {
  /** For results that the caller may stop reading at any time. */
  static final long UNLIMITED = 250_000;

  /** For results of which a step takes only the first few. */
  static final long LIMITED = 5_000_000;

  /** For results that a step takes all of. */
  static final long DRAINED = Long.MAX_VALUE;

  /** One row that holds the verdict, or none if no traverser is left. */
  Relation judge(Columns columns, Column verdict) {
    Column count = columns.next("looping", SqlType.INTEGER);
    Relation counted =
        new Aggregate(
            patience == DRAINED ? new Limit(rows, List.of(), 0, 1) : rows,
            List.of(),
            ImmutableMap.of(count, Exprs.total(Literal.ONE)));
    return new Extend(
        counted.where(Exprs.test(Operator.GREATER, count, Literal.of(0))),
        verdict,
        patience == DRAINED
            ? Verdict.GO_ON.gravity()
            : Exprs.choose(
                Exprs.test(Operator.GREATER, count, Literal.of(patience)),
                Verdict.GIVE_UP.gravity(),
                Verdict.STEP_ON.gravity()));
  }
}
