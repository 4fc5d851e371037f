package io.dorisgraph.internal.input;

import com.google.common.collect.Streams;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.value.Values;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/**
 * A vertex or an edge from a file, with nothing in it that a graph cannot hold.
 *
 * @param id null only for an edge
 * @param namesLabel false if the label is a default
 * @param ends null for a vertex
 */
public record ParsedElement(
    @Nullable String id,
    String label,
    boolean namesLabel,
    @Nullable Ends ends,
    Map<String, List<StoredProperty>> properties) {

  /** The ids of an edge's vertices. */
  public record Ends(String from, String to) {}

  public ParsedElement {
    if (id == null && ends == null) {
      throw new BadRow("the id is missing");
    } else if (label.isEmpty() || Graph.Hidden.isHidden(label)) {
      throw new BadRow("the label is missing, or starts with ~");
    }
    properties.forEach(
        (key, values) -> {
          for (StoredProperty property : values) {
            check(key, property.value());
            property.meta().forEach(ParsedElement::check);
          }
        });
  }

  /** A data frame makes 7.0 of 7 where a column has gaps. */
  static String text(Object value) {
    return value instanceof Double number
            && number == Math.rint(number)
            && Math.abs(number) < 0x1p53
        ? Long.toString(number.longValue())
        : value.toString();
  }

  /** Takes an id as a typed format gives it. */
  static String id(@Nullable Object id, @Nullable Object column) {
    if (id == null || !Ids.isAllowed(id)) {
      throw new BadRow(column, id == null ? "the id is missing" : "an id must be text or a number");
    }
    return name("id", text(id), column);
  }

  static String name(String what, String name, @Nullable Object column) {
    try {
      return Texts.checkName(what, name);
    } catch (DorisGraphException e) {
      throw new BadRow(e.code(), column, e.detail());
    }
  }

  /** Several properties under one key. As in a traversal's writes, all but the first get an id. */
  static List<StoredProperty> several(List<?> values) {
    return Streams.mapWithIndex(
            values.stream(),
            (value, index) ->
                new StoredProperty(value, index == 0 ? null : Ids.generate(), Map.of()))
        .toList();
  }

  private static void check(String key, @Nullable Object value) {
    if (key.isEmpty() || Graph.Hidden.isHidden(key)) {
      throw new BadRow("the property's name " + Texts.quote(key) + " is empty, or starts with ~");
    } else if (!Values.isSupported(value)) {
      throw new BadRow(
          "the property %s holds a type of value that cannot be stored"
              .formatted(Texts.quote(key)));
    }
  }
}
