package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Reductions;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.scalar.Ordering;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.value.Kind;
import java.util.Set;

/**
 * {@code sum}, {@code mean}, {@code min} and {@code max}. They give nothing for no input, and their
 * result has the widest type among their input.
 */
final class NumberSteps {

  private final Pipeline pipeline;
  private final Scalar input;
  private final ImmutableMap.Builder<Column, Call> aggregates = ImmutableMap.builder();

  /** Floats are left out: their sum is rounded at each step, which no engine does alike. */
  private NumberSteps(Pipeline pipeline) {
    Reductions.begin(pipeline);
    this.pipeline = pipeline;
    this.input = Assumptions.narrow(pipeline, Scalar.require(pipeline.current()), Arithmetic.KINDS);
  }

  static void sum(Pipeline pipeline) {
    NumberSteps steps = new NumberSteps(pipeline);
    Expr whole = steps.sum(Exprs.cast(steps.input.integer(), SqlType.WIDE_INTEGER));
    Expr fraction = steps.sum(steps.input.real());
    // A sum of ints becomes a long where it no longer fits.
    steps.finish(whole, fraction, Operator.ADD, Arithmetic.overflows(whole));
  }

  static void mean(Pipeline pipeline) {
    NumberSteps steps = new NumberSteps(pipeline);
    Expr whole =
        Exprs.cast(
            steps.sum(Exprs.cast(steps.input.integer(), SqlType.WIDE_INTEGER)), SqlType.DOUBLE);
    Expr total = combine(Operator.ADD, steps.sum(steps.input.real()), whole);
    Expr count = steps.aggregate(Exprs.total(pipeline.bulk()));
    Expr sum = Exprs.coalesce(total, whole);
    steps.restart(Exprs.isNotNull(sum));
    pipeline.moveTo(
        Scalar.ofDouble(Exprs.apply(Operator.DIVIDE, sum, Exprs.cast(count, SqlType.DOUBLE))));
  }

  static void min(Pipeline pipeline) {
    extreme(pipeline, Operator.MIN);
  }

  static void max(Pipeline pipeline) {
    extreme(pipeline, Operator.MAX);
  }

  private static void extreme(Pipeline pipeline, Operator minOrMax) {
    Scalar input = Scalar.require(pipeline.current());
    if (input.kinds().size() == 1
        && !Arithmetic.KINDS.containsAll(input.kinds())
        && !input.kinds().contains(Kind.NULL)) {
      Reductions.begin(pipeline);
      pipeline.setOrder(
          RowOrder.by(
              Lists.transform(
                  Ordering.keys(input), key -> new SortKey(key, minOrMax == Operator.MAX))));
      Reductions.keepFirst(pipeline);
      return;
    }
    NumberSteps steps = new NumberSteps(pipeline);
    Operator pick = minOrMax == Operator.MAX ? Operator.GREATEST : Operator.LEAST;
    steps.finish(
        steps.aggregate(minOrMax, input.integer()),
        steps.aggregate(minOrMax, input.real()),
        pick,
        Literal.FALSE);
  }

  /**
   * Makes one value of the results for whole numbers and for fractions, either of which may be
   * NULL.
   */
  private void finish(Expr whole, Expr fraction, Operator combiner, Expr overflows) {
    Expr isOwnLong = input.is(Set.of(Kind.LONG));
    Expr metLong =
        isOwnLong instanceof Literal
            ? isOwnLong
            : Exprs.isNotNull(aggregate(Operator.MAX, Exprs.when(isOwnLong, Literal.ONE)));
    Expr isDouble = isNull(whole) ? Literal.TRUE : Exprs.isNotNull(fraction);
    Expr isLong =
        input.kinds().contains(Kind.INTEGER) ? Exprs.or(metLong, overflows) : Literal.TRUE;
    Expr kind =
        Exprs.choose(
            isDouble,
            Scalar.tag(Kind.DOUBLE),
            Exprs.choose(isLong, Scalar.tag(Kind.LONG), Scalar.tag(Kind.INTEGER)));
    restart(Exprs.or(Exprs.isNotNull(whole), Exprs.isNotNull(fraction)));
    Set<Kind> kinds =
        Sets.union(
            input.kinds(),
            input.kinds().contains(Kind.INTEGER) ? Set.of(Kind.LONG) : Set.<Kind>of());
    pipeline.moveTo(
        new Scalar(
            Sets.immutableEnumSet(kinds),
            kind,
            Exprs.when(Exprs.not(isDouble), Exprs.cast(whole, SqlType.INTEGER)),
            combine(combiner, fraction, Exprs.cast(whole, SqlType.DOUBLE)),
            Scalar.NO_TEXT,
            false));
  }

  /** The fraction, combined with the other number where there is one. */
  private static Expr combine(Operator operator, Expr fraction, Expr other) {
    return isNull(fraction) || isNull(other)
        ? fraction
        : Exprs.choose(
            Exprs.and(Exprs.isNotNull(fraction), Exprs.isNotNull(other)),
            Exprs.apply(operator, fraction, other),
            fraction);
  }

  private Expr sum(Expr lane) {
    boolean plain = isNull(lane) || pipeline.bulk().equals(Literal.ONE);
    return aggregate(
        Operator.SUM, plain ? lane : Exprs.apply(Operator.MULTIPLY, lane, pipeline.bulk()));
  }

  private Expr aggregate(Operator operator, Expr lane) {
    return isNull(lane) ? lane : aggregate(Exprs.apply(operator, lane));
  }

  private Expr aggregate(Call call) {
    Column result = pipeline.columns().next("result", call.type());
    aggregates.put(result, call);
    return result;
  }

  private void restart(Expr hasInput) {
    Reductions.aggregate(pipeline, aggregates.buildOrThrow());
    pipeline.filter(hasInput);
  }

  private static boolean isNull(Expr lane) {
    return lane.equals(Literal.nullOf(lane.type()));
  }
}
