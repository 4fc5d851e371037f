package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** All the rows of several relations, each of which has these columns among its own. */
public record Union(List<Relation> inputs, List<Column> columns) implements Relation {
  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Union(inputs.stream().map(function).toList(), columns);
  }
}
