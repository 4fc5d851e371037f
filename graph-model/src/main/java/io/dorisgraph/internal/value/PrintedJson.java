package io.dorisgraph.internal.value;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Undoes what a VARIANT loses when it is printed: true is 1 there, and so is 1.0. */
public final class PrintedJson {
  /** Doris does not escape every control character. */
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS).build();

  private static final Pattern TYPE_IN_MEMBER = Pattern.compile("([^\"]*)\":\"(\\w+)\"");

  private PrintedJson() {}

  /** Takes the types of a VARIANT's paths on one line, and then its text. */
  public static String document(String text) {
    String types = text.substring(0, text.indexOf('\n'));
    String json = text.substring(types.length() + 1);
    if (!json.startsWith("{")) {
      // A VARIANT may be empty, or hold a bare value. Either has no keys.
      return "{}";
    } else if (isIntact(json, types)) {
      return json;
    }
    try {
      ObjectNode document = (ObjectNode) finite(JSON.readTree(json));
      // Some releases give one word for the whole value, and keep its types themselves.
      if (types.startsWith("{")) {
        JSON.readTree(types).forEachEntry((path, type) -> restore(document, path, type.asText()));
      }
      return document.toString();
    } catch (JsonProcessingException e) {
      return json;
    }
  }

  /**
   * Takes a member's JSON, and types within it, each as the rest of its path and its name: {@code
   * ":"double"} for the member itself, and {@code .a.b":"bool"} for a part of it.
   */
  static JsonNode member(JsonNode json, String types) {
    ObjectNode document = JSON.createObjectNode().set("", finite(json));
    TYPE_IN_MEMBER
        .matcher(types)
        .results()
        .forEach(type -> restore(document, type.group(1), type.group(2)));
    return document.path("");
  }

  /** Whether printing has lost nothing, so that the text need not be parsed here. */
  private static boolean isIntact(String json, String types) {
    return !types.contains("bool")
        && !types.contains("double")
        && !json.contains("1.797693134862316")
        && CharMatcher.inRange('\0', '\u001f').matchesNoneOf(json);
  }

  /** The largest double is printed as a number beyond it. */
  private static JsonNode finite(JsonNode value) {
    if (value instanceof ObjectNode object) {
      object.properties().forEach(member -> member.setValue(finite(member.getValue())));
    } else if (value instanceof ArrayNode array) {
      IntStream.range(0, array.size()).forEach(i -> array.set(i, finite(array.get(i))));
    } else if (value.isDouble() && Double.isInfinite(value.doubleValue())) {
      return DoubleNode.valueOf(Math.copySign(Double.MAX_VALUE, value.doubleValue()));
    }
    return value;
  }

  private static void restore(ObjectNode object, String path, String type) {
    List<String> steps = Splitter.on('.').limit(2).splitToList(path);
    JsonNode value = object.path(steps.get(0));
    if (steps.size() > 1 && value instanceof ObjectNode nested) {
      restore(nested, steps.get(1), type);
    } else if (steps.size() == 1 && !value.isMissingNode()) {
      object.set(path, restored(value, type));
    }
  }

  private static JsonNode restored(JsonNode value, String type) {
    if (value.isArray()) {
      return JSON.createArrayNode()
          .addAll(value.valueStream().map(member -> restored(member, type)).toList());
    } else if (value.isIntegralNumber() && type.equals("bool")) {
      return BooleanNode.valueOf(value.asBoolean());
    }
    return value.isIntegralNumber() && type.equals("double")
        ? DoubleNode.valueOf(value.doubleValue())
        : value;
  }
}
