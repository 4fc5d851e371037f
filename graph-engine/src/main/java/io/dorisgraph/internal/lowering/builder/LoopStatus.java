package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.sql.plan.Literal;

/**
 * What a statement reports of the loops that it has unrolled. The constants are in order of
 * severity.
 */
public enum LoopStatus {
  /** No further round could change the answer. */
  COMPLETE,
  /** Traversers are left, and the answer needs them all. */
  NEEDS_ALL_ROUNDS,
  /** Traversers are left, but the next round may be the last that is needed. */
  NEEDS_NEXT_ROUND,
  /** So many are left that the JVM, which need not finish a round, should take over. */
  TOO_WIDE;

  /** How many rounds of an open-ended loop the first statement unrolls. */
  public static final int FIRST_DEPTH = 2;

  private static final ImmutableList<LoopStatus> BY_CODE = ImmutableList.copyOf(values());

  public static LoopStatus ofCode(long code) {
    return BY_CODE.get((int) code);
  }

  Literal code() {
    return Literal.of(BY_CODE.indexOf(this));
  }

  /** The depth to try next. A frontier may grow a hundredfold with each round. */
  public int deepen(int depth) {
    return switch (this) {
      case COMPLETE, TOO_WIDE -> depth;
      case NEEDS_ALL_ROUNDS -> 2 * depth;
      case NEEDS_NEXT_ROUND -> depth + Math.max(1, depth - 5);
    };
  }
}
