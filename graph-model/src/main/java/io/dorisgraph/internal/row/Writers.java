package io.dorisgraph.internal.row;

import java.util.Locale;

/** Who writes to the tables. It is stored with the database. */
public enum Writers {
  /** Only DorisGraph does, so the key summary is complete and the exact column is trusted. */
  EXCLUSIVE,
  /** Other programs do too. Any key may hold any JSON, and an exact entry may be out of date. */
  SHARED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
