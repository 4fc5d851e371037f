package io.dorisgraph.internal.executor;

/** Says that the operators cannot do a node exactly. Its step is then TinkerPop's to run. */
final class Uncovered extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Uncovered() {
    super(null, null, false, false);
  }
}
