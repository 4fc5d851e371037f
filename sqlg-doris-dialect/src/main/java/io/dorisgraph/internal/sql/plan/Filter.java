package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** The rows for which a condition is true. */
public record Filter(Relation input, Expr condition) implements Relation {
  @Override
  public List<Column> columns() {
    return input.columns();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Filter(function.apply(input), condition);
  }
}
