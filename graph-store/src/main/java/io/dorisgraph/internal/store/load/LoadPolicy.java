package io.dorisgraph.internal.store.load;

import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a load does with rows that cannot simply be added.
 *
 * @param dryRun whether to stop short of the commit
 * @param rejects takes the rows that are left out, in the order of their origins, before the rest
 *     are committed. Without it, one such row fails the load.
 */
public record LoadPolicy(
    OnDuplicate onDuplicate, boolean dryRun, @Nullable Consumer<Iterator<Rejection>> rejects) {
  /** Everything, or nothing. */
  public static final LoadPolicy STRICT = new LoadPolicy(OnDuplicate.FAIL, false, null);

  /** What becomes of a row whose id the world has, or an earlier row. */
  public enum OnDuplicate {
    FAIL,
    /** Its properties replace those under the same keys. */
    UPDATE,
    SKIP
  }

  /** A row that is left out. */
  public record Rejection(long origin, String reason) {}

  boolean isStrict() {
    return onDuplicate == OnDuplicate.FAIL && rejects == null;
  }
}
