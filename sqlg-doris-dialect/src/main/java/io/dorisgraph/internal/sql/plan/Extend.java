package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each row with one more, computed column. */
public record Extend(Relation input, Column column, Expr value) implements Relation {
  @Override
  public List<Column> columns() {
    return ImmutableList.<Column>builder().addAll(input.columns()).add(column).build();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Extend(function.apply(input), column, value);
  }
}
