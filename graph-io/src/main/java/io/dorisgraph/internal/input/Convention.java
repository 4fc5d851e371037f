package io.dorisgraph.internal.input;

/** A way of writing numbers or dates that has a rival. */
public enum Convention {
  DECIMAL_POINT,
  DECIMAL_COMMA,
  DAY_FIRST,
  MONTH_FIRST
}
