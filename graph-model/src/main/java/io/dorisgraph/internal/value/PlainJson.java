package io.dorisgraph.internal.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values as the JSON that other programs read and write. It loses most types. */
final class PlainJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private PlainJson() {}

  /** Whether {@link #read} gives the value back, and SQL can tell its kind from the JSON. */
  static boolean keeps(@Nullable Object value) {
    return switch (Values.kindOf(value)) {
      case NULL, BOOLEAN, INTEGER, DOUBLE, STRING -> true;
      case LONG -> value instanceof Long number && number != number.intValue();

      default -> false;
    };
  }

  static JsonNode write(@Nullable Object value) {
    return write(value, Keys::stored);
  }

  /** Takes the name under which each key of a map is written. */
  static JsonNode write(@Nullable Object value, UnaryOperator<String> names) {
    if (value == null) {
      return NODES.nullNode();
    }
    return switch (Values.kindOf(value)) {
      case BOOLEAN -> NODES.booleanNode((Boolean) value);
      case BYTE, SHORT, INTEGER, LONG -> NODES.numberNode(((Number) value).longValue());
      case FLOAT -> NODES.numberNode((Float) value);
      case DOUBLE, SPECIAL_DOUBLE, SPECIAL_FLOAT, BIG_DECIMAL ->
          fraction(((Number) value).doubleValue());
      case BIG_INTEGER -> whole((BigInteger) value);
      case LIST, SET ->
          NODES
              .arrayNode()
              .addAll(
                  ((Collection<?>) value).stream().map(member -> write(member, names)).toList());
      case DATE_TIME -> NODES.textNode(DateTimes.instantText((OffsetDateTime) value));
      case MAP -> object((Map<?, ?>) value, names);
      default -> NODES.textNode(Values.text(value));
    };
  }

  static @Nullable Object read(JsonNode node) {
    if (node.isArray()) {
      return node.valueStream().map(PlainJson::read).toList();
    } else if (node.isObject()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      node.forEachEntry((key, value) -> map.put(key, read(value)));
      return Collections.unmodifiableMap(map);
    } else if (node.isBigInteger()) {
      return node.doubleValue();
    } else if (node.isBoolean()) {
      return node.booleanValue();
    }
    return node.isNumber() ? node.numberValue() : node.textValue();
  }

  private static JsonNode fraction(double number) {
    return Double.isFinite(number) ? NODES.numberNode(number) : NODES.nullNode();
  }

  /** In Doris one integer wider than 64 bits would turn the whole document into a string. */
  private static JsonNode whole(BigInteger number) {
    return number.bitLength() < Long.SIZE
        ? NODES.numberNode(number.longValue())
        : fraction(number.doubleValue());
  }

  private static JsonNode object(Map<?, ?> map, UnaryOperator<String> names) {
    ObjectNode object = NODES.objectNode();
    map.forEach((key, value) -> object.set(names.apply(String.valueOf(key)), write(value, names)));
    return object;
  }
}
