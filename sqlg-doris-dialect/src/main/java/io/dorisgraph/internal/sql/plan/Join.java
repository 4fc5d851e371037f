package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The pairs of rows for which a condition is true. The two sides have no column in common. */
public record Join(Type type, Relation left, Relation right, Expr condition) implements Relation {

  /** What becomes of a left row. */
  public enum Type {
    /** It is kept once for each partner. */
    INNER,
    /** It is kept once for each partner, or once if it has none. */
    LEFT,
    /** It is kept in any case. The right side has at most one partner for it. */
    LOOKUP,
    /** It is kept if it has a partner. */
    SEMI,
    /** It is kept if it has no partner. */
    ANTI;

    /** Whether the right side only decides which rows stay, and adds no columns. */
    public boolean onlyFilters() {
      return this == SEMI || this == ANTI;
    }
  }

  @Override
  public List<Column> columns() {
    return type.onlyFilters()
        ? left.columns()
        : ImmutableList.<Column>builder().addAll(left.columns()).addAll(right.columns()).build();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Join(type, function.apply(left), function.apply(right), condition);
  }
}
