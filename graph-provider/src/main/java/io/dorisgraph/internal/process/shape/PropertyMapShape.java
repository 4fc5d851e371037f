package io.dorisgraph.internal.process.shape;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.structure.ElementBatch;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * A map that is made from an element's row once that has been read, as {@code valueMap()} gives.
 *
 * @param keys those that it is limited to, if any
 * @param tokens whether it has the id, and the label
 */
public record PropertyMapShape(
    ElementShape element, List<String> keys, Set<T> tokens, Style style, Maker maker)
    implements Shape {

  /** How the map holds a value. */
  public enum Style {
    PLAIN,
    /** Plainly, and beside the ends of an edge. */
    WITH_ENDS,
    /** In a list of one. */
    LISTED,
    /** Plainly, but not at all if it is null. */
    UNFOLDED
  }

  /** Makes the map of an element. */
  public interface Maker {
    Map<Object, @Nullable Object> make(Element element);
  }

  public PropertyMapShape with(ElementShape other) {
    return new PropertyMapShape(other, keys, tokens, style, maker);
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
  public Object read(Row row, ElementBatch elements) {
    return maker.make((Element) requireNonNull(element.read(row, elements)));
  }
}
