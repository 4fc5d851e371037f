package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.ANY;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.NUMBER;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic, on numbers and on whatever else has it. */
final class Operators {
  private static final Parameter AMOUNT =
      Parameter.of(ValueType.INTEGER, ValueType.FLOAT, ValueType.DURATION);

  private Operators() {}

  static void define(Functions table) {
    Parameter moment = Parameter.of(Sets.union(AMOUNT.types(), ValueType.TEMPORALS));
    Parameter sequence = Parameter.of(ValueType.STRING, ValueType.LIST);
    table.add("+", ValueType.ANY, in -> add(in.get(0), in.get(1)), ANY, ANY);
    table.add("||", ValueType.ANY, in -> add(in.get(0), in.get(1)), sequence, sequence);
    table.add("-", ValueType.ANY, in -> subtract(in.get(0), in.get(1)), moment, AMOUNT);
    table.add("*", ValueType.ANY, in -> multiply(in.get(0), in.get(1)), AMOUNT, AMOUNT);
    table.add("/", ValueType.ANY, in -> divide(in.get(0), in.get(1)), AMOUNT, NUMBER);
    table.add(
        "%",
        ValueType.ANY,
        in -> numbers("%", in.get(0), in.get(1), (a, b) -> a % b, (a, b) -> a % b),
        NUMBER,
        NUMBER);
    table.add("^", ValueType.FLOAT, in -> Math.pow(in.number(0), in.number(1)), NUMBER, NUMBER);
    table.add("unary +", ValueType.ANY, in -> in.get(0), AMOUNT);
    table.add("unary -", ValueType.ANY, in -> multiply(in.get(0), -1L), AMOUNT);
    Parameter truth = Parameter.of(ValueType.BOOLEAN);
    table.add("not", ValueType.BOOLEAN, in -> !(Boolean) in.get(0), truth);
    table.add("xor", ValueType.BOOLEAN, in -> !in.get(0).equals(in.get(1)), truth, truth);
    table.add("is null", ValueType.BOOLEAN, in -> in.find(0) == null, ANY.orNull());
    table.add("is not null", ValueType.BOOLEAN, in -> in.find(0) != null, ANY.orNull());
    table.add(
        "nullif",
        ValueType.ANY,
        in -> Objects.equals(Comparisons.equal(in.find(0), in.find(1)), true) ? null : in.get(0),
        ANY,
        ANY.orNull());
  }

  static Object add(Object one, Object other) {
    if (one instanceof Number && other instanceof Number) {
      return numbers("+", one, other, Math::addExact, Double::sum);
    } else if (one instanceof List || other instanceof List) {
      List<?> first = one instanceof List<?> list ? list : List.of(one);
      List<?> second = other instanceof List<?> list ? list : List.of(other);
      Functions.checkSize((long) first.size() + second.size());
      List<@Nullable Object> both = new ArrayList<>(first);
      both.addAll(second);
      return both;
    } else if ((one instanceof String || other instanceof String)
        && Conversions.text(one) != null
        && Conversions.text(other) != null) {
      Functions.checkSize(((long) one.toString().length() + other.toString().length()) / 16);
      return one.toString() + other;
    } else if (other instanceof CypherDuration duration
        && (one instanceof Temporal || one instanceof CypherDuration)) {
      return one instanceof Temporal moment
          ? duration.addTo(moment)
          : duration.plus((CypherDuration) one);
    } else if (one instanceof CypherDuration duration && other instanceof Temporal moment) {
      return duration.addTo(moment);
    }
    throw mismatch("+", one, other);
  }

  static Object multiply(Object one, Object other) {
    if (one instanceof Number && other instanceof CypherDuration) {
      return multiply(other, one);
    }
    return one instanceof CypherDuration duration && other instanceof Number factor
        ? duration.scaled(exact(factor)::multiply)
        : numbers("*", one, other, Math::multiplyExact, (a, b) -> a * b);
  }

  static Object divide(Object one, Object other) {
    return one instanceof CypherDuration duration
        ? duration.scaled(part -> part.divide(exact((Number) other), MathContext.DECIMAL128))
        : numbers(
            "/", one, other, (a, b) -> b == -1 ? Math.negateExact(a) : a / b, (a, b) -> a / b);
  }

  static BigDecimal exact(Number number) {
    if (!Double.isFinite(number.doubleValue())) {
      throw new ArithmeticException(number + " is not finite");
    }
    return new BigDecimal(number.toString());
  }

  private static Object subtract(Object one, Object other) {
    return other instanceof CypherDuration duration && !(one instanceof Number)
        ? add(one, duration.negated())
        : numbers("-", one, other, Math::subtractExact, (a, b) -> a - b);
  }

  private static Object numbers(
      String sign,
      Object one,
      Object other,
      LongBinaryOperator onIntegers,
      DoubleBinaryOperator onFloats) {
    if (one instanceof Long first && other instanceof Long second) {
      return onIntegers.applyAsLong(first, second);
    } else if (one instanceof Number first && other instanceof Number second) {
      return onFloats.applyAsDouble(first.doubleValue(), second.doubleValue());
    }
    throw mismatch(sign, one, other);
  }

  private static CypherException mismatch(String sign, Object one, Object other) {
    return new CypherException(
        CypherException.Category.TYPE,
        "'%s' cannot take %s and %s"
            .formatted(sign, ValueType.of(one).withArticle(), ValueType.of(other).withArticle()));
  }
}
