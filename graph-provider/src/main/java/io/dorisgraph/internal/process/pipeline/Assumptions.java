package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.EnumSet;
import java.util.Set;

/**
 * Lets SQL do a step that it gets right for all but rare values. A statement that meets one fails
 * before it has given any row, and then the steps run in the JVM.
 */
public final class Assumptions {

  private Assumptions() {}

  /**
   * Assumes the condition of every traverser. What relies on it must be computed only where the
   * result holds, or the engine could drop a row for a wrong value before it has tested that row.
   */
  public static Expr assume(Pipeline pipeline, Expr condition) {
    Expr always = Exprs.or(Exprs.fails(pipeline.live()), Exprs.holds(condition));
    if (always.equals(Literal.TRUE)) {
      return always;
    } else if (always.equals(Literal.FALSE) || !pipeline.context().traits().canAssume()) {
      throw new Unsupported("SQL might give another answer for some of its values");
    }
    pipeline.compilation.assumes = true;
    Column assumed = pipeline.column("assumed", Exprs.test(Operator.ASSUME, always));
    pipeline.host().filter(assumed);
    return assumed;
  }

  /**
   * The value as one of the kinds that a step can take. Where other programs write, any kind may
   * turn up, though hardly ever does. Elsewhere the kinds are known, and another one is refused.
   */
  public static Scalar narrow(Pipeline pipeline, Scalar value, Set<Kind> kinds) {
    Set<Kind> others = Sets.difference(value.kinds(), kinds);
    if (others.isEmpty()) {
      return value;
    } else if (!pipeline.context().traits().shared() || others.equals(value.kinds())) {
      throw new Unsupported("it meets values of type " + others.iterator().next().tag());
    }
    Expr assumed = assume(pipeline, Exprs.coalesce(value.is(kinds), Literal.TRUE));
    return value
        .narrowedTo(kinds)
        .mapValues(
            lane -> lane instanceof Literal ? lane : pipeline.store(Exprs.when(assumed, lane)));
  }

  public static Scalar notNull(Pipeline pipeline, Scalar value) {
    return narrow(pipeline, value, EnumSet.complementOf(EnumSet.of(Kind.NULL)));
  }
}
