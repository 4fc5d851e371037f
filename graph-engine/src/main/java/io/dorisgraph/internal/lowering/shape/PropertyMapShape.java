package io.dorisgraph.internal.lowering.shape;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Expression.PropertyMap.Style;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * A map that is made from an element's row once that has been read, as {@code valueMap()} gives.
 */
public record PropertyMapShape(ElementShape element, Expression.PropertyMap definition)
    implements Shape {
  /** The keys that it is limited to, if any. */
  public List<String> keys() {
    return definition.keys();
  }

  public PropertyMapShape with(ElementShape other) {
    return new PropertyMapShape(other, definition);
  }

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return with((ElementShape) parts.apply(element));
  }

  @Override
  public Stream<Expr> identity() {
    throw new Unsupported("it compares maps of properties");
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    Element owner = (Element) requireNonNull(element.read(row, elements));
    Map<Object, @Nullable Object> map = tokens(owner, definition.withId(), definition.withLabel());
    if (definition.style() == Style.WITH_ENDS && owner instanceof Edge edge) {
      map.put(Direction.IN, tokens(edge.inVertex(), true, true));
      map.put(Direction.OUT, tokens(edge.outVertex(), true, true));
    }
    boolean inLists = definition.style() != Style.WITH_ENDS && owner instanceof Vertex;
    Map<String, List<@Nullable Object>> values = new LinkedHashMap<>();
    owner
        .properties(keys().toArray(String[]::new))
        .forEachRemaining(
            property ->
                values
                    .computeIfAbsent(property.key(), key -> new ArrayList<>())
                    .add(property.value()));
    values.forEach((key, all) -> map.put(key, inLists ? all : all.get(all.size() - 1)));
    if (definition.style() == Style.FIRST_MEMBERS) {
      map.replaceAll((key, value) -> firstMember(value));
      map.values().removeIf(Objects::isNull);
    }
    return map;
  }

  private static Map<Object, @Nullable Object> tokens(Element element, boolean id, boolean label) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    if (id) {
      map.put(T.id, element.id());
    }
    if (label) {
      map.put(T.label, element.label());
    }
    return map;
  }

  /** What {@code unfold()} gives first. An edge's value is in no list, so it is itself unfolded. */
  private static @Nullable Object firstMember(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return bytes.length == 0 ? null : bytes[0];
    }
    Iterator<?> members = IteratorUtils.asIterator(value);
    return members.hasNext() ? members.next() : null;
  }
}
