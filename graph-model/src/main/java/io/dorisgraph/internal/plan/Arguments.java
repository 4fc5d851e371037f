package io.dorisgraph.internal.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a plan's parameters, by their indexes. */
public record Arguments(List<@Nullable Object> values) {
  public static final Arguments NONE = new Arguments(List.of());

  /** The value of a parameter or a constant. */
  public @Nullable Object valueOf(Expression operand) {
    return operand instanceof Expression.Parameter parameter
        ? values.get(parameter.index())
        : ((Expression.Constant) operand).value();
  }

  /** The element with a constant in the place of each parameter. */
  public <E extends PlanElement> E bind(E element) {
    return Trees.transform(
        element,
        each ->
            each instanceof Expression.Parameter parameter
                ? new Expression.Constant(valueOf(parameter))
                : each);
  }

  /** How many values there are, with each member of a collection. */
  public long count() {
    return values.stream()
        .mapToLong(value -> value instanceof Collection<?> members ? members.size() : 1)
        .sum();
  }

  public Builder toBuilder() {
    return new Builder(values);
  }

  /** Numbers the values as a front end meets them. */
  public static final class Builder {
    private final List<@Nullable Object> values;

    private Builder(List<@Nullable Object> first) {
      this.values = new ArrayList<>(first);
    }

    public Expression.Parameter add(@Nullable Object value) {
      values.add(value);
      return new Expression.Parameter(values.size() - 1);
    }

    public Arguments build() {
      return new Arguments(Collections.unmodifiableList(new ArrayList<>(values)));
    }
  }
}
