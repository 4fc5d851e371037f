package io.dorisgraph.internal.sql.plan;

/** A world as of a commit, or at present. */
public record WorldAt(String name, long commit) {
  private static final long PRESENT = Long.MAX_VALUE;

  public static WorldAt present(String name) {
    return new WorldAt(name, PRESENT);
  }

  public boolean isPast() {
    return commit != PRESENT;
  }
}
