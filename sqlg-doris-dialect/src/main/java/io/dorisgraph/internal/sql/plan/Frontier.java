package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Traversers that are about to move on, many of which may be alike. It stands for the input's rows,
 * and allows rows that are equal in the carried columns to become one.
 *
 * @param bulk how many traversers a row of the input stands for
 * @param merged the same for a row of the result, or null if nothing counts them
 */
public record Frontier(Relation input, List<Column> carried, Expr bulk, @Nullable Column merged)
    implements Relation {
  @Override
  public List<Column> columns() {
    return Stream.concat(carried.stream(), Stream.ofNullable(merged)).toList();
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new Frontier(function.apply(input), carried, bulk, merged);
  }
}
