package io.dorisgraph.internal.lowering.shape;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Project;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.SortKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The members of many collections, a row for each.
 *
 * @param owner the columns that tell whose member a row is
 */
public record Members(
    Relation rows, List<Column> owner, Shape shape, Expr bulk, List<SortKey> order) {

  /** The same under new names, so that one statement can join them more than once. */
  public Members renamed(Columns columns) {
    ImmutableMap<Column, Column> names = Maps.toMap(rows.columns(), columns::copyOf);
    UnaryOperator<Expr> rename = value -> Exprs.rename(value, names);
    Map<Column, Expr> copies = new LinkedHashMap<>();
    names.forEach((old, copy) -> copies.put(copy, old));
    return new Members(
        new Project(rows, ImmutableMap.copyOf(copies)),
        owner.stream().map(column -> (Column) rename.apply(column)).toList(),
        shape.mapValues(rename),
        rename.apply(bulk),
        order.stream()
            .map(key -> new SortKey(rename.apply(key.value()), key.descending()))
            .toList());
  }
}
