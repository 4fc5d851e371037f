package io.dorisgraph.internal.cypher.function;

import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.ANY;
import static io.dorisgraph.internal.cypher.function.CypherFunction.Parameter.LIST;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.math.DoubleMath;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import io.dorisgraph.internal.cypher.function.CypherFunction.Parameter;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.math.RoundingMode;
import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code toInteger()} and its kin, each also in a form that gives null for a wrong type, and in one
 * for lists.
 */
final class Conversions {
  private Conversions() {}

  static void define(Functions table) {
    define(
        table,
        "toboolean",
        ValueType.BOOLEAN,
        Conversions::truth,
        Parameter.of(ValueType.BOOLEAN, ValueType.STRING, ValueType.INTEGER));
    define(
        table,
        "tointeger",
        ValueType.INTEGER,
        Conversions::integer,
        Parameter.of(ValueType.BOOLEAN, ValueType.STRING, ValueType.INTEGER, ValueType.FLOAT));
    define(
        table,
        "tofloat",
        ValueType.FLOAT,
        Conversions::real,
        Parameter.of(ValueType.STRING, ValueType.INTEGER, ValueType.FLOAT));
    define(
        table,
        "tostring",
        ValueType.STRING,
        Conversions::text,
        Parameter.of(EnumSet.range(ValueType.DATE_TIME, ValueType.FLOAT)));
  }

  /** Null for a list, a map and the like. */
  static @Nullable String text(Object value) {
    return value instanceof String
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Temporal
            || value instanceof CypherDuration
        ? value.toString()
        : null;
  }

  private static void define(
      Functions table,
      String name,
      ValueType result,
      Function<Object, @Nullable Object> convert,
      Parameter from) {
    Function<@Nullable Object, @Nullable Object> orNull =
        value -> value != null && from.admits(ValueType.of(value)) ? convert.apply(value) : null;
    table.add(name, result, in -> convert.apply(in.get(0)), from);
    table.add(name + "ornull", result, in -> orNull.apply(in.get(0)), ANY);
    table.add(name + "list", ValueType.LIST, in -> in.list(0).stream().map(orNull).toList(), LIST);
  }

  private static @Nullable Object truth(Object value) {
    if (value instanceof String text) {
      return ImmutableMap.of("true", true, "false", false).get(Ascii.toLowerCase(text.strip()));
    }
    return value instanceof Long number ? number != 0 : value;
  }

  private static @Nullable Object integer(Object value) {
    if (value instanceof Long) {
      return value;
    } else if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    }
    Long exact = value instanceof String text ? Longs.tryParse(text) : null;
    Double real = exact == null ? real(value) : null;
    if (real == null || real.isNaN()) {
      return exact;
    }
    return DoubleMath.roundToLong(real, RoundingMode.DOWN);
  }

  private static @Nullable Double real(Object value) {
    return value instanceof String text
        ? Doubles.tryParse(text.strip())
        : (Double) ((Number) value).doubleValue();
  }
}
