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

  /** This, with the name of the innermost node that it has come out of. */
  public Unsupported within(String step) {
    return culprit == null ? new Unsupported(reason, step) : this;
  }

  public Optional<String> culprit() {
    return Optional.ofNullable(culprit);
  }

  public String reason() {
    return reason;
  }
}
