package io.dorisgraph.internal.planner;

import com.google.common.primitives.Ints;
import io.dorisgraph.internal.lowering.builder.LoweringContext;
import io.dorisgraph.internal.plan.Arguments;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.PlanElement;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The key of the plan cache: all that a statement depends on but the values of its parameters. A
 * commit that bears on a statement changes its source, in the keys or in the views.
 *
 * @param types of each argument its class, or for a collection its size. Arguments of another class
 *     or size rarely give the same SQL, so they get their own entry.
 */
record PlanShape(
    Plan plan,
    Expression.@Nullable Constant sack,
    List<Object> types,
    LoweringContext context,
    GraphDialect dialect) {
  /** Beyond these, planning costs little beside the statement itself. */
  private static final int MAX_VALUES = 2_000;

  private static final int MAX_TEXT_LENGTH = 1_000;

  private static final int ELEMENT_BYTES = 2_000;

  /** For each element, since a list of ids is repeated at every hop that starts from it. */
  private static final int VALUE_BYTES = 50;

  private static final int CHARACTER_BYTES = 40;

  static PlanShape of(GraphQuery query, LoweringContext context, GraphDialect dialect) {
    List<Object> types = new ArrayList<>();
    for (Object value : query.arguments().values()) {
      types.add(
          value instanceof Collection<?> members
              ? (Object) members.size()
              : value == null ? Void.class : value.getClass());
    }
    return new PlanShape(query.plan(), query.sack(), types, context, dialect);
  }

  /** Whether a statement for the query is worth parameters, and safe to keep. */
  static boolean isReusable(GraphQuery query) {
    int count = 0;
    for (Object argument : query.arguments().values()) {
      Collection<?> values =
          argument instanceof Collection<?> members ? members : Collections.singleton(argument);
      count += values.size();
      if (count > MAX_VALUES || values.stream().anyMatch(PlanShape::isLong)) {
        return false;
      }
    }
    return Stream.concat(
            Stream.ofNullable(query.sack()), Trees.find(query.plan(), Expression.Constant.class))
        .map(Expression.Constant::value)
        .allMatch(PlanShape::isImmutable);
  }

  /** An equal query that its caller cannot change any more, if it is one to keep. */
  static Optional<GraphQuery> immutableCopy(GraphQuery query) {
    if (!isReusable(query)) {
      return Optional.empty();
    }
    Arguments.Builder copies = Arguments.NONE.toBuilder();
    for (Object argument : query.arguments().values()) {
      if (argument instanceof List<?> members
          && members.stream().allMatch(PlanShape::isImmutable)) {
        copies.add(new ArrayList<>(members));
      } else if (isImmutable(argument)) {
        copies.add(argument);
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(
        new GraphQuery(query.plan(), query.positions(), copies.build(), query.sack()));
  }

  /** About how many bytes its entry takes. */
  int weight() {
    return weight(
        plan,
        types.stream().mapToLong(type -> type instanceof Integer size ? size : 1).sum(),
        context.depth());
  }

  static int weight(Plan plan, long values, int depth) {
    List<PlanElement> elements = Trees.descendants(plan);
    long characters = elements.stream().flatMap(Trees::texts).mapToLong(String::length).sum();
    return Ints.saturatedCast(
        (elements.size() * (ELEMENT_BYTES + values * VALUE_BYTES) + characters * CHARACTER_BYTES)
            * depth);
  }

  private static boolean isImmutable(@Nullable Object value) {
    return value instanceof Enum || Values.isImmutable(value);
  }

  private static boolean isLong(@Nullable Object value) {
    return value instanceof String text && text.length() > MAX_TEXT_LENGTH;
  }
}
