package io.dorisgraph.internal.display;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.structure.WithheldKeys;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalExplanation;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Results as plain JSON, for people and for tools such as jq. */
public final class PlainResults {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonMapper NUMBERS = new JsonMapper();

  public static final String LONE_COLUMN = "value";

  private PlainResults() {}

  /** Whether it gives a table a column for each of its keys. */
  public static boolean hasKeys(@Nullable Object result) {
    return result instanceof Element
        || result instanceof Property
        || result instanceof Map
        || result instanceof Map.Entry;
  }

  /**
   * The rows that a result takes in a table: one, but for the text of a profile() or an explain(),
   * which takes one for each of its lines.
   */
  public static List<?> rows(@Nullable Object result) {
    return isReport(result)
        ? String.valueOf(result).lines().toList()
        : Collections.singletonList(result);
  }

  /** Whether it comes from profile() or explain(), whose text is laid out in lines. */
  public static boolean isReport(@Nullable Object result) {
    return result instanceof TraversalMetrics || result instanceof TraversalExplanation;
  }

  public static String text(JsonNode cell) {
    return cell.isContainerNode() ? cell.toString() : cell.asText();
  }

  public static JsonNode of(@Nullable Object result) {
    if (result == null) {
      return NODES.nullNode();
    } else if (hasKeys(result)) {
      ObjectNode object = NODES.objectNode();
      named(fields(result)).forEach((name, value) -> object.set(name, of(value)));
      return object;
    } else if (result instanceof Iterable<?> members) {
      return NODES.arrayNode().addAll(Streams.stream(members).map(PlainResults::of).toList());
    } else if (result instanceof ByteBuffer bytes) {
      return NODES.textNode(UTF_8.decode(Base64.getEncoder().encode(bytes.duplicate())).toString());
    }
    return result instanceof Number || result instanceof Boolean || result instanceof byte[]
        ? NUMBERS.valueToTree(result)
        : NODES.textNode(result.toString());
  }

  /**
   * A result as a row, with its values as they are: a field for each key that it has, or else one.
   */
  public static Map<?, ?> fields(@Nullable Object result) {
    if (result instanceof Property<?> property) {
      return pair(property.key(), property.value());
    } else if (result instanceof Map.Entry<?, ?> entry) {
      return pair(entry.getKey(), entry.getValue());
    } else if (result instanceof Element element) {
      return element((Element) requireNonNull(WithheldKeys.strip(element)));
    }
    return result instanceof Map<?, ?> map ? map : Collections.singletonMap(LONE_COLUMN, result);
  }

  private static Map<String, @Nullable Object> pair(@Nullable Object key, @Nullable Object value) {
    Map<String, @Nullable Object> pair = new LinkedHashMap<>();
    pair.put("key", key);
    pair.put("value", value);
    return pair;
  }

  private static Map<?, ?> element(Element element) {
    Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put(T.id, element.id());
    fields.put(T.label, element.label());
    if (element instanceof Edge edge) {
      fields.put(Direction.OUT, edge.outVertex().id());
      fields.put(Direction.IN, edge.inVertex().id());
    }
    ListMultimap<String, @Nullable Object> values =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    element.properties().forEachRemaining(property -> values.put(property.key(), property.value()));
    values
        .keySet()
        .forEach(
            key ->
                fields.put(
                    key, values.get(key).size() == 1 ? values.get(key).get(0) : values.get(key)));
    return fields;
  }

  /**
   * A key that is no string, such as T.id or 1, gets tildes in front until no other reads like it.
   */
  public static <V extends @Nullable Object> Map<String, V> named(Map<?, V> map) {
    Set<String> taken =
        map.keySet().stream()
            .filter(String.class::isInstance)
            .map(String.class::cast)
            .collect(Collectors.toSet());
    Map<String, V> fields = new LinkedHashMap<>();
    map.forEach(
        (key, value) -> {
          String name = String.valueOf(key);
          while (!(key instanceof String) && !taken.add(name)) {
            name = "~" + name;
          }
          fields.put(name, value);
        });
    return fields;
  }
}
