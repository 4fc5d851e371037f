package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.function.UnaryOperator;

/** One row for each value of the keys; with no keys, one row even if the input has none. */
public record Aggregate(Relation input, List<Column> keys, ImmutableMap<Column, Call> aggregates)
    implements Relation {
  @Override
  public List<Column> columns() {
    return ImmutableList.<Column>builder().addAll(keys).addAll(aggregates.keySet()).build();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Aggregate(function.apply(input), keys, aggregates);
  }
}
