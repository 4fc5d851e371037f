package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.sql.plan.Literal;

/** What a statement says of the loops that it has spelled out. */
public enum Verdict {
  /** No further loop could change the answer. */
  COMPLETE,
  /** Traversers are left, and the answer needs them all. */
  GO_ON,
  /** Traversers are left, but the next loop may be the last that is needed. */
  STEP_ON,
  /** So many are left that the JVM, which need not finish a loop, should take over. */
  GIVE_UP;

  private static final ImmutableList<Verdict> BY_GRAVITY = ImmutableList.copyOf(values());

  public static Verdict ofGravity(long gravity) {
    return BY_GRAVITY.get((int) gravity);
  }

  Literal gravity() {
    return Literal.of(BY_GRAVITY.indexOf(this));
  }

  /** The depth to try next. A frontier may grow a hundredfold with each loop. */
  public int deepen(int depth) {
    return switch (this) {
      case COMPLETE, GIVE_UP -> depth;
      case GO_ON -> 2 * depth;
      case STEP_ON -> depth + Math.max(1, depth - 5);
    };
  }
}
