package io.dorisgraph.internal.sql.plan;

import io.dorisgraph.internal.row.SqlType;
import java.util.stream.Stream;

/** A value computed for each row. It follows SQL's rules for NULL. */
public sealed interface Expr permits Column, Literal, Parameter, Call {
  SqlType type();

  /** The columns that this expression reads. */
  Stream<Column> columns();
}
