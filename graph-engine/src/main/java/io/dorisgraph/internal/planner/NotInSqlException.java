package io.dorisgraph.internal.planner;

import io.dorisgraph.internal.lowering.DeclinedException;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.GraphQuery;

/** Says which part of a query SQL cannot do exactly, and why. */
public final class NotInSqlException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int position;
  private final Unsupported reason;

  /** Takes the query whose plan has been declined. */
  public NotInSqlException(GraphQuery query, DeclinedException declined) {
    super(declined.getMessage(), null, false, false);
    this.position = query.positions().get(declined.node());
    this.reason = declined.reason();
  }

  /** One of the query's {@link GraphQuery#positions}. */
  public int position() {
    return position;
  }

  public Unsupported reason() {
    return reason;
  }
}
