package io.dorisgraph.internal.plan;

import io.dorisgraph.internal.plan.Expression.Constant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan with the values of its parameters.
 *
 * @param positions for each node of the plan, the last part of the query's text that it stands for,
 *     as a number that the front end has chosen. They never decrease.
 * @param sack what each new row has as its sack, or null if no plain value can stand for that
 */
public record GraphQuery(
    Plan plan, List<Integer> positions, Arguments arguments, @Nullable Constant sack) {
  /** The nodes that stand for what comes before a position. */
  public GraphQuery before(int position) {
    int count = (int) positions.stream().takeWhile(each -> each < position).count();
    return with(plan.slice(0, count), positions.subList(0, count));
  }

  public GraphQuery with(Plan other, List<Integer> otherPositions) {
    return new GraphQuery(other, otherPositions, arguments, sack);
  }

  /** The same query, starting at the vertices of these ids. */
  public GraphQuery startingAt(List<String> ids) {
    Arguments.Builder more = arguments.toBuilder();
    Node input = new Node.Input(more.add(ids));
    return new GraphQuery(
        new Plan(Stream.concat(Stream.of(input), plan.nodes().stream()).toList()),
        Stream.concat(Stream.of(0), positions.stream()).toList(),
        more.build(),
        sack);
  }
}
