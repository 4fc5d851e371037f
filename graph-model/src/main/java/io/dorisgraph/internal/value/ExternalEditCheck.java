package io.dorisgraph.internal.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Whether plain JSON is still what DorisGraph wrote for a value, or another program has changed it.
 * It allows for what a VARIANT loses: nulls, empty members, booleans, key order and a last digit.
 */
public final class ExternalEditCheck {
  /** How far apart two doubles can be after one of them was printed with 15 digits. */
  public static final double RELATIVE_ERROR = 1e-14;

  private ExternalEditCheck() {}

  static boolean holds(JsonNode written, JsonNode stored) {
    if (isVoid(written) || isVoid(stored)) {
      return isVoid(written) && isVoid(stored);
    } else if (written.isObject() && stored.isObject()) {
      return Streams.concat(written.propertyStream(), stored.propertyStream())
          .map(Map.Entry::getKey)
          .distinct()
          .allMatch(key -> holds(written.path(key), stored.path(key)));
    } else if (written.isArray() && stored.isArray()) {
      List<JsonNode> ours = written.valueStream().filter(member -> !isVoid(member)).toList();
      List<JsonNode> theirs = stored.valueStream().filter(member -> !isVoid(member)).toList();
      return ours.size() == theirs.size()
          && IntStream.range(0, ours.size()).allMatch(i -> holds(ours.get(i), theirs.get(i)));
    } else if (written.isBoolean()) {
      return written.equals(stored)
          || (stored.isNumber() && stored.doubleValue() == written.asInt());
    } else if (written.isIntegralNumber()) {
      return stored.isNumber()
          && written.longValue() == stored.longValue()
          && written.doubleValue() == stored.doubleValue();
    } else if (written.isNumber()) {
      double number = Double.parseDouble(written.asText());
      double finite = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, stored.doubleValue()));
      return stored.isNumber() && Math.abs(finite - number) <= Math.abs(number) * RELATIVE_ERROR;
    }
    return written.equals(stored);
  }

  private static boolean isVoid(JsonNode node) {
    return node.isMissingNode()
        || node.isNull()
        || (node.isContainerNode() && node.valueStream().allMatch(ExternalEditCheck::isVoid));
  }
}
