package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.escape.Escaper;
import com.google.common.xml.XmlEscapers;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * A node or an edge as a GraphML file has it.
 *
 * @param tag node, edge or hyperedge
 * @param data each with its key's id
 */
record GraphMlElement(
    String tag, long line, Map<String, String> attributes, List<Map.Entry<String, String>> data) {
  /**
   * Declares a property.
   *
   * @param scope the tag that it is for, or all
   * @param isList whether values are JSON arrays, as Neo4j writes them
   * @param name null for the drawing data of yEd and the like
   */
  record Key(
      String id,
      String scope,
      @Nullable String name,
      CellType type,
      boolean isList,
      @Nullable String fallback) {
    boolean isFor(String tag) {
      return scope.equals(tag) || scope.equals("all");
    }

    @Override
    public String toString() {
      return "key " + Texts.quote(String.valueOf(name));
    }
  }

  /** Stands for the key of the text that yEd draws on a shape. */
  static final String CAPTION = "<caption>";

  private static final JsonMapper JSON = new JsonMapper();

  boolean isEdge() {
    return tag.equals("edge");
  }

  /**
   * Makes a vertex or an edge of it.
   *
   * @param labelKeys the ids of the keys that give labels
   * @param idsAreKeys whether an edge's id only tells it from the others between its two ends
   */
  ParsedElement parse(Map<String, Key> keys, Set<String> labelKeys, boolean idsAreKeys) {
    if (tag.equals("hyperedge")) {
      throw new BadRow("a hyperedge cannot be loaded, since an edge has just two ends");
    }
    // Neo4j's APOC writes the label as an attribute, and again as data under the same name.
    String attribute = isEdge() ? "label" : "labels";
    String label = attributes.get(attribute);
    boolean isRepeated = label != null;
    if (label != null && !isEdge()) {
      label = String.join("::", CsvText.split(label, ':'));
    }
    ListMultimap<String, Object> values =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    List<Map.Entry<String, String>> all = withDefaults(keys);
    all.removeIf(given -> isRepeated && given.getKey().equals(attribute));
    for (Map.Entry<String, String> given : all) {
      Key key = keys.get(given.getKey());
      String text = given.getValue();
      if (given.getKey().equals(CAPTION)) {
        values.put(values.containsKey("label") ? "caption" : "label", text);
      } else if (labelKeys.contains(given.getKey())) {
        label = text;
      } else if (key == null) {
        values.put(given.getKey(), text);
      } else if (key.name() != null && !key.type().isAbsent(text)) {
        values.put(key.name(), key.isList() ? list(key, text) : value(key, text));
      }
    }
    String id = attributes.get("id");
    if (isEdge() && idsAreKeys && id != null) {
      values.put(values.containsKey("key") ? "graphml_id" : "key", id);
      id = null;
    }
    boolean namesLabel = !Strings.isNullOrEmpty(label);
    return new ParsedElement(
        id == null ? null : ParsedElement.id(id, null),
        namesLabel ? requireNonNull(label) : isEdge() ? Edge.DEFAULT_LABEL : Vertex.DEFAULT_LABEL,
        namesLabel,
        isEdge()
            ? new ParsedElement.Ends(
                ParsedElement.id(attributes.get("source"), "source"),
                ParsedElement.id(attributes.get("target"), "target"))
            : null,
        new LinkedHashMap<>(Maps.transformValues(Multimaps.asMap(values), this::properties)));
  }

  String text() {
    Escaper xml = XmlEscapers.xmlAttributeEscaper();
    return "<%1$s%2$s>%3$s</%1$s>"
        .formatted(
            tag,
            attributes.entrySet().stream()
                .map(each -> " %s=\"%s\"".formatted(each.getKey(), xml.escape(each.getValue())))
                .collect(joining()),
            data.stream()
                .map(
                    each ->
                        "<data key=\"%s\">%s</data>"
                            .formatted(xml.escape(each.getKey()), xml.escape(each.getValue())))
                .collect(joining()));
  }

  /** An edge has no multi-properties, so there several values are a list. */
  private List<StoredProperty> properties(List<Object> values) {
    return values.size() > 1 && isEdge()
        ? List.of(StoredProperty.of(List.copyOf(values)))
        : ParsedElement.several(values);
  }

  private List<Map.Entry<String, String>> withDefaults(Map<String, Key> keys) {
    List<Map.Entry<String, String>> all = new ArrayList<>(data);
    for (Key key : keys.values()) {
      if (key.fallback() != null
          && key.isFor(tag)
          && data.stream().noneMatch(given -> given.getKey().equals(key.id()))) {
        all.add(Map.entry(key.id(), key.fallback()));
      }
    }
    return all;
  }

  private static List<Object> list(Key key, String text) {
    try {
      JsonNode members = JSON.readTree(text);
      if (members.isArray()) {
        return members.valueStream().map(member -> value(key, member.asText())).toList();
      }
    } catch (JsonProcessingException e) {
      // It is no array either.
    }
    throw new BadCell("is not a JSON array").in(key, text);
  }

  private static Object value(Key key, String text) {
    try {
      return switch (key.type()) {
        case INT, LONG -> whole(key.type(), text);
        case FLOAT, DOUBLE -> fraction(key.type(), text);
        default -> key.type().parse(text, CellLocale.STANDARD);
      };
    } catch (BadCell e) {
      throw e.in(key, text);
    }
  }

  /** GraphML defines its types as Java's, whose parser reads 1.5f, 0x1p3 and 1e999 too. */
  private static Object fraction(CellType type, String text) {
    try {
      return type == CellType.FLOAT ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
    } catch (NumberFormatException e) {
      return type.parse(text, CellLocale.STANDARD);
    }
  }

  /** NetworkX has declared Python's integers as int or long, however large they were. */
  private static Object whole(CellType type, String text) {
    BigInteger number = exactly(text.strip());
    if (type == CellType.INT && number.bitLength() < Integer.SIZE) {
      return number.intValue();
    }
    return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
  }

  /** Unlike a spreadsheet's, a program's 1.0E10 has lost no digits. */
  private static BigInteger exactly(String text) {
    try {
      if (text.length() <= NumberCells.MAX_LENGTH) {
        BigDecimal number = new BigDecimal(text);
        if (Math.abs((long) number.scale()) <= NumberCells.MAX_LENGTH) {
          return number.toBigIntegerExact();
        }
      }
      return BigInteger.valueOf(Long.parseLong(text));
    } catch (NumberFormatException | ArithmeticException e) {
      return (BigInteger) CellType.BIGINTEGER.parse(text, CellLocale.STANDARD);
    }
  }
}
