package io.dorisgraph.internal.store.freshness;

import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/**
 * When something was last changed: an element, a topic or a world. This is the one rule for "is it
 * still true?". What was read at some position holds until a commit that changes it is announced,
 * and holds again only if it is read after that commit has ended.
 *
 * <p>A position is a commit's number or a moment of the {@link ChangeClock}. It is never negative.
 */
final class ChangeMark {
  /** The last change's position. The sign bit is set while a commit is being written. */
  private final AtomicLong state = new AtomicLong();

  boolean isUnchangedAfter(long position) {
    long current = state.get();
    return current >= 0 && current <= position;
  }

  /** The last change's position, unless another change is being written. */
  OptionalLong settled() {
    long current = state.get();
    return current < 0 ? OptionalLong.empty() : OptionalLong.of(current);
  }

  void beginWrite() {
    state.updateAndGet(current -> current | Long.MIN_VALUE);
  }

  /** Takes 0 if nothing was written. */
  void endWrite(long position) {
    state.updateAndGet(current -> Math.max(current & Long.MAX_VALUE, position));
  }

  /** Notes a change that was made elsewhere. A write that is under way stays so. */
  void note(long position) {
    state.updateAndGet(
        current -> (current & Long.MIN_VALUE) | Math.max(current & Long.MAX_VALUE, position));
  }
}
