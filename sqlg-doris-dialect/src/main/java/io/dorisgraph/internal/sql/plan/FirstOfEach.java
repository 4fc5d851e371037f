package io.dorisgraph.internal.sql.plan;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The first row, in an order, for each value of the keys.
 *
 * @param dependents columns that are equal wherever the keys are, such as a vertex's label
 * @param rank a spare column, for a rule that needs to number the rows
 */
public record FirstOfEach(
    Relation input,
    List<Column> keys,
    Set<Column> dependents,
    List<SortKey> order,
    List<Column> columns,
    Column rank)
    implements Relation {

  /** Whether it makes no difference which row is taken. */
  public boolean rowsAreAlike() {
    return columns.stream()
        .allMatch(column -> keys.contains(column) || dependents.contains(column));
  }

  @Override
  public Relation mapInputs(UnaryOperator<Relation> function) {
    return new FirstOfEach(function.apply(input), keys, dependents, order, columns, rank);
  }
}
