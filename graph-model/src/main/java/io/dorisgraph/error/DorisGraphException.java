package io.dorisgraph.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message starts with its {@link ErrorCode} and says what to do about it. */
public final class DorisGraphException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;
  private final String detail;

  public DorisGraphException(ErrorCode code, String detail) {
    this(code, detail, null);
  }

  /** Keeps the cause as a suppressed exception: Gremlin Server sends clients only a root cause. */
  public DorisGraphException(ErrorCode code, String detail, @Nullable Throwable cause) {
    super(code + ": " + detail);
    if (cause != null) {
      addSuppressed(cause);
    }
    this.code = code;
    this.detail = detail;
  }

  public ErrorCode code() {
    return code;
  }

  /** The message without its code. */
  public String detail() {
    return detail;
  }
}
