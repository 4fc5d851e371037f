package io.dorisgraph.internal.sql.rewrite;

import io.dorisgraph.internal.sql.plan.Filter;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;

/**
 * Moves the anti-join that hides a fork's changed rows above the filters and the join, so that it
 * tests fewer rows. Most edges of a hop never do.
 *
 * <pre>
 * Join(frontier, edges without a fork's ids)  ->  Join(frontier, edges) without the fork's ids
 * </pre>
 */
final class DeferForkAntiJoin implements Rule {
  @Override
  public Relation apply(Relation node) {
    if (node instanceof Filter filter && filter.input() instanceof Join hiding && hides(hiding)) {
      return over(hiding, hiding.left().where(filter.condition()));
    } else if (node instanceof Join join
        && join.type() == Join.Type.INNER
        && !join.condition().equals(Literal.TRUE)
        && join.right() instanceof Join hiding
        && hides(hiding)) {
      return over(hiding, new Join(join.type(), join.left(), hiding.left(), join.condition()));
    }
    return node;
  }

  private static boolean hides(Join join) {
    return join.right() instanceof Scan scan && scan.source() == Scan.Source.TOUCHED;
  }

  private static Relation over(Join hiding, Relation rows) {
    return new Join(hiding.type(), rows, hiding.right(), hiding.condition());
  }
}
