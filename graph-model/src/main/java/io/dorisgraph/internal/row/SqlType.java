package io.dorisgraph.internal.row;

/** The types of the columns of tables and plans. Each dialect has its own name for each. */
public enum SqlType {
  BOOLEAN,
  INTEGER,
  /** An integer of 128 bits, which a sum of 64-bit ones does not overflow. */
  WIDE_INTEGER,
  FLOAT,
  DOUBLE,
  TEXT,
  /** Plain JSON: a VARIANT on Doris. */
  DOCUMENT,
  TIMESTAMP,
  TEXT_LIST,
  /** An array of floats, which travels as its text. */
  VECTOR
}
