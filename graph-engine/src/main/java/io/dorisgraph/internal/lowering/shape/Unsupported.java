package io.dorisgraph.internal.lowering.shape;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says why SQL cannot do a node exactly. The steps that it stands for then run in the JVM. */
public final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;
  private final @Nullable String culprit;

  public Unsupported(String reason) {
    this(reason, null);
  }

  private Unsupported(String reason, @Nullable String culprit) {
    super(reason, null, false, false);
    this.reason = reason;
    this.culprit = culprit;
  }

  /** This, with the innermost part of a plan that it is about, named as explain prints it. */
  public Unsupported within(String part) {
    return culprit == null ? new Unsupported(reason, part) : this;
  }

  public Optional<String> culprit() {
    return Optional.ofNullable(culprit);
  }

  public String reason() {
    return reason;
  }
}
