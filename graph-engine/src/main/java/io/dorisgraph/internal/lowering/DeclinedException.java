package io.dorisgraph.internal.lowering;

import io.dorisgraph.internal.lowering.shape.Unsupported;

/** Says why a plan has no exact form in SQL, and at which of its nodes. */
public final class DeclinedException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int node;
  private final Unsupported reason;

  public DeclinedException(int node, Unsupported reason) {
    super(reason.reason(), null, false, false);
    this.node = node;
    this.reason = reason;
  }

  /** The index of the node, in the plan that was lowered. */
  public int node() {
    return node;
  }

  public Unsupported reason() {
    return reason;
  }
}
