package io.dorisgraph.internal.graphindex;

import io.dorisgraph.internal.row.End;

/** Says why a part of a graph is left to SQL. */
sealed class NotIndexable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotIndexable(String reason) {
    super(reason, null, false, false);
  }

  /** Evicting other parts may help. */
  static final class TooLarge extends NotIndexable {
    private static final long serialVersionUID = 1L;

    TooLarge() {
      super("it does not fit into cacheMegabytes");
    }
  }

  /** The vertex may also have been added since the vertices were read. */
  static final class MissingEnd extends NotIndexable {
    private static final long serialVersionUID = 1L;

    private final transient End end;

    MissingEnd(End end) {
      super("an edge names a vertex that is missing, or that has another label");
      this.end = end;
    }

    End end() {
      return end;
    }
  }
}
