package io.dorisgraph.internal.executor.runtime;

import io.dorisgraph.internal.graphindex.IndexPart;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Ends a run that the operators cannot finish. They give no result before they have all, so the
 * query can still be run in another way. That is also how a query's own errors are raised.
 */
public final class Retreat extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable IndexPart missing;

  public Retreat(String reason) {
    super(reason, null, false, false);
    this.missing = null;
  }

  public Retreat(IndexPart missing) {
    super("the graph index does not hold " + missing + " yet", null, false, false);
    this.missing = missing;
  }

  /** For a value on which a step fails, or whose handling only TinkerPop knows. */
  public static Retreat unexpectedValue() {
    return new Retreat("a step has met a value of a type that the operators leave alone");
  }

  /** The part of the index for want of which it has ended, if that is why. */
  public Optional<IndexPart> missing() {
    return Optional.ofNullable(missing);
  }
}
