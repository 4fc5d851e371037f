package io.dorisgraph.internal.cypher.value;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts between Cypher's few types and those that Gremlin stores and returns. */
public final class GremlinValues {
  /**
   * The keys of the map that stands for a duration which has both days and seconds. Java has no one
   * class for that.
   */
  private static final String PERIOD = "period";

  private static final String DURATION = "duration";

  private GremlinValues() {}

  /** The value of a key. Several properties under it are a list. */
  public static @Nullable Object read(List<StoredProperty> properties) {
    return properties.isEmpty()
        ? null
        : read(
            properties.size() == 1
                ? properties.get(0).value()
                : properties.stream().map(StoredProperty::value).toList());
  }

  /** A key whose value is null is left out, as Cypher has none such. */
  public static Map<String, @Nullable Object> read(Attributes attributes) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    attributes.asMap().forEach((key, properties) -> values.put(key, read(properties)));
    values.values().removeIf(Objects::isNull);
    return values;
  }

  public static @Nullable Object read(@Nullable Object value) {
    if (value instanceof Long || value instanceof String) {
      return value;
    } else if (value instanceof Integer number) {
      return number.longValue();
    }
    return read(
        value,
        other -> {
          throw new CypherException(
              CypherException.Category.TYPE,
              "Cypher has no type for a " + other.getClass().getSimpleName());
        });
  }

  /** Takes what to make of an object that cannot be stored, such as a vertex. */
  public static @Nullable Object read(@Nullable Object value, UnaryOperator<Object> others) {
    if (value == null
        || value instanceof Long
        || value instanceof String
        || value instanceof Double
        || value instanceof Boolean) {
      return value;
    } else if (value instanceof Number number) {
      boolean isWhole =
          value instanceof BigInteger big
              ? big.bitLength() < Long.SIZE
              : !(value instanceof Float || value instanceof BigDecimal);
      return isWhole ? (Object) number.longValue() : (Object) number.doubleValue();
    } else if (value instanceof Collection<?> members) {
      List<@Nullable Object> list = new ArrayList<>(members.size());
      members.forEach(member -> list.add(read(member, others)));
      return list;
    } else if (value instanceof Map<?, ?> map) {
      if (map.size() == 2
          && map.get(PERIOD) instanceof Period period
          && map.get(DURATION) instanceof Duration time) {
        return CypherDuration.of(period, time);
      }
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, member) -> copy.put(String.valueOf(key), read(member, others)));
      return copy;
    }
    return Kind.of(value).map(kind -> readScalar(value, kind)).orElseGet(() -> others.apply(value));
  }

  /** Takes what to make of a node, a relationship or a path. */
  public static @Nullable Object write(@Nullable Object value, UnaryOperator<Object> graphValues) {
    return value == null
        ? null
        : switch (ValueType.of(value)) {
          case NODE, RELATIONSHIP, PATH -> graphValues.apply(value);
          case LIST -> {
            Interrupts.check();
            List<@Nullable Object> list = new ArrayList<>();
            ((List<?>) value).forEach(member -> list.add(write(member, graphValues)));
            yield list;
          }
          case MAP -> {
            Interrupts.check();
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            ((Map<?, ?>) value).forEach((key, member) -> copy.put(key, write(member, graphValues)));
            yield copy;
          }
          case DATE_TIME ->
              ((ZonedDateTime) value).getZone() instanceof ZoneOffset
                  ? ((ZonedDateTime) value).toOffsetDateTime()
                  : value;
          case DURATION -> write((CypherDuration) value);
          default -> value;
        };
  }

  private static Object write(CypherDuration duration) {
    if (duration.months() == 0 && duration.days() == 0) {
      return duration.time();
    }
    Period period =
        Period.of(
            Math.toIntExact(duration.months() / 12),
            (int) (duration.months() % 12),
            Math.toIntExact(duration.days()));
    return duration.time().isZero()
        ? period
        : new LinkedHashMap<>(ImmutableMap.of(PERIOD, period, DURATION, duration.time()));
  }

  private static Object readScalar(Object value, Kind kind) {
    return switch (kind) {
      case CHARACTER, UNIQUE_ID -> value.toString();
      case DATE_TIME, DISTANT_DATE_TIME -> ((OffsetDateTime) value).toZonedDateTime();
      case DATE, INSTANT -> requireNonNull(Values.instantOf(value)).atZone(ZoneOffset.UTC);
      case DURATION -> CypherDuration.of(Period.ZERO, (Duration) value);
      case PERIOD -> CypherDuration.of((Period) value, Duration.ZERO);
      case BYTES -> ByteBuffer.wrap((byte[]) value);
      default -> value;
    };
  }
}
