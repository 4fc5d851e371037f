package io.dorisgraph.cypher;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.PeekingIterator;
import io.dorisgraph.internal.cypher.value.CypherDuration;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.cypher.value.Labels;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;

/** Reads the values in the TCK's tables, and brings results into the same form. */
final class TckValues {
  private static final Pattern TOKEN =
      Pattern.compile(
          "'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*`|<-|->|-?[0-9.]+(?:[eE]-?\\d+)?|-?\\w+|\\S",
          Pattern.DOTALL);

  record NodeValue(Set<String> labels, Object properties) {}

  record RelationshipValue(String type, Object properties) {}

  /** Nodes, relationships, and before each of those whether it points forwards. */
  record PathValue(List<Object> parts) {}

  private final PeekingIterator<String> tokens;

  private TckValues(String text) {
    this.tokens =
        Iterators.peekingIterator(TOKEN.matcher(text).results().map(MatchResult::group).iterator());
  }

  static Object parse(String text) {
    return new TckValues(text).value();
  }

  /** The TCK writes a temporal value as a string. */
  static Object of(Object result) {
    return plain(GremlinValues.read(result, TckValues::ofGraph));
  }

  static Object withoutOrder(Object value) {
    return value instanceof List<?> list
        ? HashMultiset.create(Lists.transform(list, TckValues::withoutOrder))
        : value;
  }

  private static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return new ArrayList<>(Lists.transform(list, TckValues::plain));
    } else if (value instanceof Map<?, ?> map) {
      return new HashMap<>(Maps.transformValues(map, TckValues::plain));
    }
    return value instanceof Temporal || value instanceof CypherDuration
        ? value.toString()
        : value instanceof Double number ? (Object) (number + 0.0) : value;
  }

  private static Object ofGraph(Object value) {
    if (value instanceof Path path) {
      List<Object> parts = new ArrayList<>();
      for (int i = 0; i < path.size(); i++) {
        if (path.get(i) instanceof Edge edge) {
          parts.add(edge.outVertex().equals(path.get(i - 1)));
        }
        parts.add(ofGraph(path.get(i)));
      }
      return new PathValue(parts);
    }
    Element element = (Element) value;
    Object properties = of(ElementHelper.propertyValueMap(element));
    return element instanceof Vertex
        ? new NodeValue(Set.copyOf(Labels.split(element.label())), properties)
        : new RelationshipValue(element.label(), properties);
  }

  private Object value() {
    String token = tokens.next();
    return switch (token) {
      case "null" -> null;
      case "true", "false" -> Boolean.valueOf(token);
      case "NaN" -> Double.NaN;
      case "{" -> map();
      case "(" -> node();
      case "<" -> path();
      case "[" -> take(":") ? new RelationshipValue(tokens.next(), properties("]")) : list();
      default ->
          token.startsWith("'")
              ? token.substring(1, token.length() - 1).replaceAll("\\\\(['\\\\])", "$1")
              : token.matches("-?\\d+")
                  ? (Object) Long.valueOf(token)
                  : (Object) (Double.parseDouble(token) + 0.0);
    };
  }

  private List<Object> list() {
    List<Object> members = new ArrayList<>();
    while (!take("]")) {
      members.add(value());
      var unused = take(",");
    }
    return members;
  }

  private Map<String, Object> map() {
    Map<String, Object> members = new HashMap<>();
    while (!take("}")) {
      String key = tokens.next().replace("`", "");
      tokens.next();
      members.put(key, value());
      var unused = take(",");
    }
    return members;
  }

  private NodeValue node() {
    Set<String> labels = new HashSet<>();
    while (take(":")) {
      labels.add(tokens.next());
    }
    return new NodeValue(labels, properties(")"));
  }

  private Object properties(String closing) {
    Object properties = take("{") ? map() : Map.of();
    assertThat(tokens.next()).isEqualTo(closing);
    return properties;
  }

  private PathValue path() {
    List<Object> parts = Lists.newArrayList(value());
    while (!take(">")) {
      parts.add(tokens.next().equals("-"));
      parts.add(value());
      tokens.next();
      parts.add(value());
    }
    return new PathValue(parts);
  }

  private boolean take(String token) {
    return tokens.peek().equals(token) && tokens.next() != null;
  }
}
