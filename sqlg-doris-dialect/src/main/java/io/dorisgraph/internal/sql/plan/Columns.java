package io.dorisgraph.internal.sql.plan;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import java.util.Locale;

/** Gives out the columns of one plan, each with a name of its own. */
public final class Columns {
  private final Multiset<String> used = HashMultiset.create();

  public Column next(String stem, SqlType type) {
    return new Column(stem + (used.add(stem, 1) + 1), type);
  }

  /** A column of the same type, and of a name like its. */
  public Column copyOf(Column column) {
    return next(CharMatcher.inRange('0', '9').trimTrailingFrom(column.name()), column.type());
  }

  public Column next(Field field) {
    return next(field.name().toLowerCase(Locale.ROOT), field.type());
  }
}
