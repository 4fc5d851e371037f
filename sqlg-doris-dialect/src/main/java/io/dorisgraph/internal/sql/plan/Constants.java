package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** Rows of literals or parameters, which the statement spells out. */
public record Constants(List<Column> columns, List<List<Expr>> rows) implements Relation {
  /** One row, without columns. */
  public static final Constants UNIT = new Constants(List.of(), List.of(List.of()));

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return this;
  }
}
