package io.dorisgraph.internal.sql.rewrite;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Filter;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Parameter;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.TableRead;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a filter on an indexed field into a look-up, which a dialect can shape for its index.
 *
 * <pre>
 * Filter(Scan(edges), source_id IN ('a', 'b'))  ->  Scan(edges, seek source_id: 'a', 'b')
 * </pre>
 */
final class SeekByKey implements Rule {
  @Override
  public Relation apply(Relation node) {
    if (node instanceof Filter filter
        && filter.input() instanceof TableRead scan
        && scan.seek() == null) {
      List<Expr> terms = Exprs.conjuncts(filter.condition());
      for (Expr term : terms) {
        Optional<TableRead.Seek> seek = asSeek(scan, term);
        if (seek.isPresent()) {
          return scan.seeking(seek.get())
              .where(Exprs.and(terms.stream().filter(other -> !other.equals(term)).toList()));
        }
      }
    }
    return node;
  }

  private static Optional<TableRead.Seek> asSeek(TableRead scan, Expr term) {
    if (!(term instanceof Call call)
        || (call.operator() != Operator.EQUAL && call.operator() != Operator.IN)
        || !(call.arguments().get(0) instanceof Column column)) {
      return Optional.empty();
    }
    Set<Expr> values = ImmutableSet.copyOf(Iterables.skip(call.arguments(), 1));
    if (!values.stream().allMatch(SeekByKey::isConstantText)) {
      return Optional.empty();
    }
    return Optional.ofNullable(scan.fields().get(column))
        .filter(Field::isIndexed)
        .map(field -> new TableRead.Seek(field, values));
  }

  private static boolean isConstantText(Expr value) {
    return value instanceof Literal literal
        ? literal.value() instanceof String
        : value instanceof Parameter && value.type() == SqlType.TEXT;
  }
}
