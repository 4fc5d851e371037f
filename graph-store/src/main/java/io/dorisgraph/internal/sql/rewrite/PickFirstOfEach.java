package io.dorisgraph.internal.sql.rewrite;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.FirstOfEach;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Window;
import java.util.List;

/**
 * Removes duplicates by grouping where any row will do, and by numbering the rows where not.
 *
 * <pre>
 * FirstOfEach(rows, by id)                 ->  GROUP BY id
 * FirstOfEach(rows with a path, by id)     ->  ROW_NUMBER() OVER (PARTITION BY id ...) = 1
 * </pre>
 */
final class PickFirstOfEach implements Rule {
  @Override
  public Relation apply(Relation node) {
    if (!(node instanceof FirstOfEach first)) {
      return node;
    }
    if (first.rowsAreAlike()
        && first.columns().stream().noneMatch(column -> column.type() == SqlType.DOCUMENT)) {
      List<Column> dependents =
          first.columns().stream().filter(column -> !first.keys().contains(column)).toList();
      return new Aggregate(
          first.input(),
          first.keys(),
          Maps.toMap(dependents, column -> Exprs.apply(Operator.MIN, column)));
    }
    List<SortKey> order = first.rowsAreAlike() ? List.of() : first.order();
    return new Window(
            first.input(),
            first.rank(),
            new Call(Operator.ROW_NUMBER, SqlType.INTEGER),
            first.keys(),
            order)
        .where(Exprs.equal(first.rank(), Literal.ONE));
  }
}
