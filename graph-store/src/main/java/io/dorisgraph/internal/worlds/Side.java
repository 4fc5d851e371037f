package io.dorisgraph.internal.worlds;

/** The two worlds of a merge. */
public enum Side {
  /** The fork. */
  SOURCE,
  /** Its parent. */
  TARGET;

  Side other() {
    return this == SOURCE ? TARGET : SOURCE;
  }
}
