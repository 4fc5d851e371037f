package io.dorisgraph.internal.input;

/** One reading of an ambiguous number or date, such as 1,234 or 03/04/2024. */
public enum Convention {
  DECIMAL_POINT,
  DECIMAL_COMMA,
  DAY_FIRST,
  MONTH_FIRST
}
