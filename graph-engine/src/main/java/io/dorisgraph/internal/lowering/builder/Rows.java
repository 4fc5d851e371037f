package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.lowering.shape.PropertyColumns;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.Map;

/**
 * A relation whose rows are traversers, with what is known of it.
 *
 * @param bulk how many traversers a row stands for
 * @param mayRepeat whether many rows may hold the same element
 * @param isEmpty whether it is plain that there is no row
 * @param properties the columns that have been joined for elements, by the columns of their ids
 */
record Rows(
    Relation relation,
    Expr bulk,
    RowOrder order,
    boolean mayRepeat,
    boolean isEmpty,
    ImmutableMap<Column, PropertyColumns> properties) {
  /** One traverser for each row, in no order. */
  static Rows of(Relation relation) {
    return new Rows(relation, Literal.ONE, RowOrder.NONE, false, false, ImmutableMap.of());
  }

  Rows with(Relation other) {
    return with(other, bulk);
  }

  Rows with(Relation other, Expr otherBulk) {
    return new Rows(other, otherBulk, order, mayRepeat, isEmpty, properties);
  }

  Rows with(RowOrder other) {
    return new Rows(relation, bulk, other, mayRepeat, isEmpty, properties);
  }

  Rows withProperties(Map<Column, PropertyColumns> others) {
    return new Rows(relation, bulk, order, mayRepeat, isEmpty, ImmutableMap.copyOf(others));
  }

  Rows mayRepeat(boolean value) {
    return new Rows(relation, bulk, order, value, isEmpty, properties);
  }

  Rows isEmpty(boolean value) {
    return new Rows(relation, bulk, order, mayRepeat, value, properties);
  }

  Rows where(Expr condition) {
    return with(relation.where(condition)).isEmpty(isEmpty || condition.equals(Literal.FALSE));
  }
}
