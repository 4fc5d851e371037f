package io.dorisgraph.internal.lowering.shape;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * One place on a traverser's path.
 *
 * @param labels those that {@code as()} gave it, each with the condition on which it did
 * @param positions the numbers of places that may come before it
 */
public record PathEntry(
    Part part, ImmutableMap<String, Expr> labels, ImmutableSet<Integer> positions) {

  public Shape shape() {
    return part.shape();
  }

  public PathEntry with(Part other) {
    return new PathEntry(other, labels, positions);
  }

  public PathEntry map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new PathEntry(
        part.map(parts, values),
        ImmutableMap.copyOf(Maps.transformValues(labels, values::apply)),
        positions);
  }

  /** The object here, for the rows in which it has the label. */
  public Part labelled(String label) {
    return new Part(shape(), Exprs.and(part.present(), labels.getOrDefault(label, Literal.FALSE)));
  }

  public Set<String> readLabels(Row row) {
    return ImmutableSet.copyOf(Maps.filterValues(labels, row::holds).keySet());
  }
}
