package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.Map;

/**
 * Follows a {@link Doubt} down the pipeline. It stays there for as long as the steps treat each
 * traverser on its own, since then the results found so far are results in any case.
 */
public final class Doubts {

  private Doubts() {}

  /**
   * Notes the traversers that a {@code repeat()} was left with.
   *
   * @param resultsComeLater whether theirs would come after all results that have been found
   */
  public static void raise(Pipeline pipeline, Pipeline looping, boolean resultsComeLater) {
    Doubt doubt = new Doubt(looping.relation(), Doubt.UNLIMITED);
    (resultsComeLater ? pipeline.doubts : pipeline.compilation.doubts).add(doubt);
  }

  /** A step takes all traversers before it gives any. */
  public static void drain(Pipeline pipeline) {
    pipeline.requireWhole();
    pipeline.doubts.forEach(
        doubt -> pipeline.compilation.doubts.add(new Doubt(doubt.rows(), Doubt.DRAINED)));
    pipeline.doubts.clear();
    if (pipeline.isMainLine() && pipeline.memory().isEmpty()) {
      pipeline.compilation.sideEffects().settle();
    }
  }

  /** No more than this many traversers are wanted, so an input that has them is in no doubt. */
  static void settleAt(Pipeline pipeline, long wanted) {
    if (pipeline.doubts.isEmpty()) {
      return;
    }
    Column count = pipeline.columns().next("count", SqlType.INTEGER);
    Relation filled =
        new Aggregate(
                pipeline.share(),
                pipeline.scope,
                ImmutableMap.of(count, Exprs.total(pipeline.bulk())))
            .where(Exprs.test(Operator.GREATER_OR_EQUAL, count, Literal.of(wanted)));
    for (Doubt doubt : pipeline.doubts) {
      Keyed keyed = Keyed.of(filled, pipeline.scope, Map.of(), pipeline.columns());
      pipeline.compilation.doubts.add(
          new Doubt(
              new Join(Join.Type.ANTI, doubt.rows(), keyed.rows(), keyed.matches()),
              Doubt.LIMITED));
    }
    pipeline.doubts.clear();
  }

  /** The pipeline ends, and no later step can settle its doubts. */
  static void giveUp(Pipeline pipeline) {
    pipeline.compilation.doubts.addAll(pipeline.doubts);
    pipeline.doubts.clear();
  }
}
