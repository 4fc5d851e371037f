package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each row with just these columns, computed from the input's. */
public record Project(Relation input, ImmutableMap<Column, Expr> values) implements Relation {

  @Override
  public List<Column> columns() {
    return values.keySet().asList();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Project(function.apply(input), values);
  }

  /** Whether each column is the input's own. */
  public boolean onlyDrops() {
    return values.entrySet().stream().allMatch(each -> each.getKey().equals(each.getValue()));
  }
}
