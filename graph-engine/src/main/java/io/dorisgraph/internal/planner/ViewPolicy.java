package io.dorisgraph.internal.planner;

/** Which views a request lets the planner use. */
public enum ViewPolicy {
  NONE,
  FRESH,
  STALE
}
