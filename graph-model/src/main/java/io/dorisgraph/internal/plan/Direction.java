package io.dorisgraph.internal.plan;

/** Which edges of a vertex a hop takes. */
public enum Direction {
  OUT,
  IN,
  BOTH;

  public Direction opposite() {
    return switch (this) {
      case OUT -> IN;
      case IN -> OUT;
      case BOTH -> BOTH;
    };
  }
}
