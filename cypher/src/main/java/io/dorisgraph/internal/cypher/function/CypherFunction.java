package io.dorisgraph.internal.cypher.function;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A function or an operator.
 *
 * @param parameters the last one may be given again and again if it is {@code isVariadic}
 */
public record CypherFunction(
    String name,
    ValueType result,
    List<Parameter> parameters,
    boolean isVariadic,
    boolean isRandom,
    Body body) {
  /** What it computes. */
  interface Body {
    @Nullable Object apply(Operands operands);
  }

  /**
   * What may stand in one place.
   *
   * @param types none for any value
   * @param takesNull if not, null makes the result null
   */
  public record Parameter(Set<ValueType> types, boolean isOptional, boolean takesNull) {
    static final Parameter ANY = of();
    static final Parameter TEXT = of(ValueType.STRING);
    static final Parameter WHOLE = of(ValueType.INTEGER);
    static final Parameter NUMBER = of(ValueType.INTEGER, ValueType.FLOAT);
    static final Parameter LIST = of(ValueType.LIST);

    static Parameter of(ValueType... types) {
      return of(List.of(types));
    }

    static Parameter of(Collection<ValueType> types) {
      return new Parameter(Sets.immutableEnumSet(types), false, false);
    }

    Parameter optional() {
      return new Parameter(types, true, takesNull);
    }

    Parameter orNull() {
      return new Parameter(types, isOptional, true);
    }

    boolean admits(ValueType type) {
      return types.isEmpty() || type.mayBe(types);
    }
  }

  /** Refuses a call whose arguments cannot be right, whatever the rows hold. */
  public void check(List<ValueType> types, Position at) {
    long least = parameters.stream().filter(each -> !each.isOptional).count();
    if (types.size() < least || (types.size() > parameters.size() && !isVariadic)) {
      throw CypherException.syntax(
          at,
          "%s takes %s%s arguments, not %s"
              .formatted(
                  title(),
                  least,
                  isVariadic
                      ? " or more"
                      : least < parameters.size() ? " to " + parameters.size() : "",
                  types.size()));
    }
    for (int i = 0; i < types.size(); i++) {
      if (!parameter(i).admits(types.get(i))) {
        throw CypherException.syntax(at, expectation(i) + ", not " + types.get(i).withArticle());
      }
    }
  }

  /** Takes the time at which the query began. */
  public @Nullable Object apply(@Nullable Object[] values, Instant now) {
    for (int i = 0; i < values.length; i++) {
      Parameter parameter = parameter(i);
      if (values[i] == null && !parameter.takesNull) {
        return null;
      } else if (!parameter.types.isEmpty() && !parameter.admits(ValueType.of(values[i]))) {
        throw CypherException.type(expectation(i), values[i]);
      }
    }
    try {
      return body.apply(new Operands(values, now));
    } catch (ArithmeticException e) {
      throw new CypherException(
          CypherException.Category.ARITHMETIC, title() + " has failed: " + e.getMessage());
    } catch (DateTimeException e) {
      throw CypherException.argument(title() + " has failed: " + e.getMessage());
    }
  }

  private Parameter parameter(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1));
  }

  private String expectation(int index) {
    return title()
        + " takes "
        + parameter(index).types.stream()
            .map(ValueType::withArticle)
            .collect(Collectors.joining(" or "));
  }

  private String title() {
    return name.matches("[a-z0-9.]+") ? name + "()" : "'" + name + "'";
  }
}
