package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Filter;
import io.dorisgraph.internal.sql.plan.FirstOfEach;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Limit;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Project;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.SortKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Brings the results of a child back to the rows that it started from. It is always a join on the
 * child's scope, never a correlated subquery, which Doris allows only one level deep.
 */
public final class Decorrelation {

  private Decorrelation() {}

  /** The condition that the child has a result. */
  public static Expr exists(RelationBuilder child) {
    if (child.isAttached()) {
      return child.guard();
    }
    UnfinishedLoops.limit(child, 1);
    return join(child, Join.Type.LOOKUP, distinctInputs(child));
  }

  /**
   * Keeps the traversers of the parent for which the child has a result, or those for which not.
   */
  public static void require(RelationBuilder parent, RelationBuilder child, boolean wanted) {
    if (child.isAttached() || parent.isAttached()) {
      Expr exists = exists(child);
      parent.filter(wanted ? exists : Exprs.fails(exists));
      return;
    }
    UnfinishedLoops.limit(child, 1);
    KeyedRows results =
        singleJoin(child)
            .orElseGet(
                () -> KeyedRows.of(child.relation(), child.scope(), Map.of(), child.columns()));
    parent.join(wanted ? Join.Type.SEMI : Join.Type.ANTI, results.rows(), results.matches());
  }

  /** The first result, with the builder back at one row for each input. */
  public static Part first(RelationBuilder builder) {
    Shape result = builder.current();
    if (builder.isAttached()) {
      return new Part(result, builder.store(builder.guard()));
    }
    UnfinishedLoops.limit(builder, 1);
    Relation rows = builder.relation();
    List<SortKey> order = builder.order().then(RowOrder.looselyBy(result.key())).keys();
    Relation first =
        builder.scope().isEmpty()
            ? new Limit(rows, order, 0, 1)
            : new FirstOfEach(
                rows,
                builder.scope(),
                Set.of(),
                order,
                rows.columns(),
                builder.columns().next("place", SqlType.INTEGER));
    return new Part(result, builder.store(join(builder, Join.Type.LOOKUP, first)));
  }

  /** Joins rows that the builder has made, and gives the condition that there was one. */
  static Expr join(RelationBuilder builder, Join.Type type, Relation results) {
    UnfinishedLoops.report(builder);
    List<Column> scope = builder.scope();
    builder.rewind();
    RelationBuilder host = builder.host();
    // A column that came from the host has the same value there.
    Set<Column> own =
        Sets.difference(
            new LinkedHashSet<>(results.columns()), Set.copyOf(host.relation().columns()));
    Map<Column, Expr> values = new LinkedHashMap<>(Maps.toMap(own, column -> column));
    Column found = host.columns().next("found", SqlType.BOOLEAN);
    values.put(found, Literal.TRUE);
    KeyedRows keyed = KeyedRows.of(results, scope, values, host.columns());
    host.join(type, keyed.rows(), keyed.matches());
    return type == Join.Type.INNER ? Literal.TRUE : found;
  }

  /** A row for each value of the scope that has traversers. */
  static Relation distinctInputs(RelationBuilder builder) {
    return builder.scope().isEmpty()
        ? new Project(new Limit(builder.relation(), List.of(), 0, 1), ImmutableMap.of())
        : new Aggregate(builder.relation(), builder.scope(), ImmutableMap.of());
  }

  /** A child that is one hop with filters can be joined to its parent's rows as they are. */
  private static Optional<KeyedRows> singleJoin(RelationBuilder child) {
    List<Expr> conditions = new ArrayList<>();
    Relation node = child.relation();
    for (; node instanceof Filter filter; node = filter.input()) {
      conditions.add(filter.condition());
    }
    if (!(node instanceof Join join
        && join.type() == Join.Type.INNER
        && join.left() instanceof FirstOfEach domain
        && domain.equals(child.domain()))) {
      return Optional.empty();
    }
    conditions.add(0, join.condition());
    if (domain.input() instanceof Filter live) {
      conditions.add(live.condition());
    }
    return Optional.of(new KeyedRows(join.right(), Exprs.and(conditions)));
  }
}
