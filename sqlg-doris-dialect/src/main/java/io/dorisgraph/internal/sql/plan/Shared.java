package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Rows that several parts of a plan read. They are computed once, so that all see the same rows
 * even after a limit that could have taken others. Two of these are equal only if they are one.
 */
public final class Shared implements Relation {
  private final Relation input;
  private final List<Column> columns;

  private Shared(Relation input) {
    this.input = input;
    this.columns = input.columns();
  }

  public static Relation of(Relation rows) {
    return rows instanceof Shared || rows.equals(Constants.UNIT) ? rows : new Shared(rows);
  }

  public Relation input() {
    return input;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Shared(function.apply(input));
  }
}
