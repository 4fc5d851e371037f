package io.dorisgraph.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import java.util.Map;
import java.util.regex.Pattern;

/** Nodes and relationships as Neo4j's APOC exports them in JSON. */
final class ApocJson {
  /** The fields of the one object that holds a whole export: each an array, or a map by id. */
  static final ImmutableSet<String> PARTS = ImmutableSet.of("nodes", "rels");

  private static final ImmutableSet<String> FIELDS =
      ImmutableSet.of("type", "id", "label", "labels", "properties", "start", "end");
  private static final Pattern PART_START =
      Pattern.compile("(?s)[\\[{]\\s*+([\\]}]|.*\"(type|labels|start)\"\\s*:)");
  private static final Pattern EMPTY_PART = Pattern.compile("[\\[{]\\s*+[\\]}]");

  private ApocJson() {}

  /** Takes the names in an object, each with the start of its value. */
  static boolean isElement(Map<String, String> fields) {
    return fields.containsKey("id")
        && fields.getOrDefault("type", "").matches("(?s)\"(node|relationship)\".*");
  }

  /** Takes the same, of a file's first object. */
  static boolean isWholeExport(Map<String, String> fields) {
    return !fields.isEmpty()
        && PARTS.containsAll(fields.keySet())
        && fields.values().stream().allMatch(value -> PART_START.matcher(value).lookingAt());
  }

  /** Takes the same, of an element or a whole export. Nodes may still follow. */
  static boolean startsWithNodes(Map<String, String> fields) {
    return fields.getOrDefault("type", "").startsWith("\"node\"")
        || !EMPTY_PART.matcher(fields.getOrDefault("nodes", "[]")).lookingAt();
  }

  /** Lays side by side what APOC nests. Any other row stays as it is. */
  static JsonNode flat(JsonNode row) {
    String type = row.path("type").asText();
    boolean isNode = type.equals("node");
    if (!(isNode || type.equals("relationship"))
        || !FIELDS.containsAll(Lists.newArrayList(row.fieldNames()))) {
      return row;
    }
    ObjectNode flat = JsonNodeFactory.instance.objectNode();
    row.path("properties").forEachEntry(flat::set);
    flat.set("~id", row.get("id"));
    flat.set(
        "~label",
        isNode ? row.has("labels") ? row.get("labels") : flat.arrayNode() : row.get("label"));
    if (!isNode) {
      flat.set("~from", row.path("start").get("id"));
      flat.set("~to", row.path("end").get("id"));
    }
    return flat;
  }
}
