package io.dorisgraph.internal.sql.connection;

import org.jspecify.annotations.Nullable;

/**
 * A statement has met a value that its plan assumed away, or is too large for Doris. It gave no
 * rows.
 */
public final class AssumptionFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public AssumptionFailed(@Nullable Throwable cause) {
    super(cause);
  }
}
