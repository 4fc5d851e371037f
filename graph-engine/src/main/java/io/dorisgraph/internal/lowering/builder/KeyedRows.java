package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Project;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Rows that are ready to be joined to others of the same scope.
 *
 * @param matches the condition of that join
 */
record KeyedRows(Relation rows, Expr matches) {

  /** Keeps these values of the rows, and their scope under new names. */
  static KeyedRows of(
      Relation rows, List<Column> scope, Map<Column, ? extends Expr> values, Columns columns) {
    Map<Column, Expr> kept = new LinkedHashMap<>(values);
    List<Expr> matches = new ArrayList<>();
    for (Column key : scope) {
      Column copy = columns.copyOf(key);
      kept.put(copy, key);
      matches.add(Exprs.same(copy, key));
    }
    return new KeyedRows(new Project(rows, ImmutableMap.copyOf(kept)), Exprs.and(matches));
  }
}
