package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.NUMBER;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.TEXT;

import com.google.common.base.Enums;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;

/** Functions of numbers. */
final class NumberFunctions {
  /** No float has a digit beyond this place. */
  private static final int MAX_PLACES = 400;

  private NumberFunctions() {}

  static void define(Functions table) {
    ImmutableMap.<String, DoubleUnaryOperator>builder()
        .put("ceil", Math::ceil)
        .put("floor", Math::floor)
        .put("exp", Math::exp)
        .put("log", Math::log)
        .put("log10", Math::log10)
        .put("sqrt", Math::sqrt)
        .put("sin", Math::sin)
        .put("cos", Math::cos)
        .put("tan", Math::tan)
        .put("cot", x -> 1 / Math.tan(x))
        .put("asin", Math::asin)
        .put("acos", Math::acos)
        .put("atan", Math::atan)
        .put("degrees", Math::toDegrees)
        .put("radians", Math::toRadians)
        .put("haversin", x -> (1 - Math.cos(x)) / 2)
        .buildOrThrow()
        .forEach(
            (name, function) ->
                table.add(
                    name, ValueType.FLOAT, in -> function.applyAsDouble(in.number(0)), NUMBER));
    table.add(
        "abs",
        ValueType.ANY,
        in ->
            in.get(0) instanceof Long whole
                ? (Object) Math.absExact(whole)
                : (Object) Math.abs(in.number(0)),
        NUMBER);
    table.add("sign", ValueType.INTEGER, in -> (long) Math.signum(in.number(0)), NUMBER);
    table.add(
        "atan2", ValueType.FLOAT, in -> Math.atan2(in.number(0), in.number(1)), NUMBER, NUMBER);
    table.add("isnan", ValueType.BOOLEAN, in -> Double.isNaN(in.number(0)), NUMBER);
    table.add(
        "round",
        ValueType.FLOAT,
        NumberFunctions::round,
        NUMBER,
        NUMBER.optional(),
        TEXT.optional());
    table.add("e", ValueType.FLOAT, in -> Math.E);
    table.add("pi", ValueType.FLOAT, in -> Math.PI);
    table.addRandom("rand", ValueType.FLOAT, in -> ThreadLocalRandom.current().nextDouble());
  }

  /** To a whole number a half goes up, and to more places away from zero. */
  private static double round(Operands in) {
    double number = in.number(0);
    double places = in.size() > 1 ? in.number(1) : 0;
    RoundingMode mode =
        in.size() > 2
            ? Enums.getIfPresent(RoundingMode.class, in.text(2)).orNull()
            : places == 0 && number < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
    if (mode == null || places < 0) {
      throw CypherException.argument(
          "round() takes a number of places from 0, and a mode such as 'HALF_EVEN' or 'DOWN'");
    }
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number)
            .setScale((int) Math.min(places, MAX_PLACES), mode)
            .doubleValue()
        : number;
  }
}
