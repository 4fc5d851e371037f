package io.dorisgraph.internal.graphindex;

/** Says why a part of a graph is left to SQL. */
final class NotIndexable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotIndexable(String reason) {
    super(reason, null, false, false);
  }
}
