package io.dorisgraph.internal.executor.runtime;

import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.row.ElementRow;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.MutablePath;
import org.jspecify.annotations.Nullable;

/** Reads the element that a row is at. For any other object, each method retreats. */
public final class Elements {
  private Elements() {}

  public static int vertex(@Nullable Object object) {
    if (object instanceof VertexRef vertex) {
      return vertex.number();
    }
    throw Retreat.unexpectedValue();
  }

  public static EdgeRef edge(@Nullable Object object) {
    if (object instanceof EdgeRef edge) {
      return edge;
    }
    throw Retreat.unexpectedValue();
  }

  public static String id(Snapshot snapshot, @Nullable Object element) {
    return element instanceof EdgeRef edge
        ? edge.table().id(edge.number())
        : snapshot.vertices().id(vertex(element));
  }

  public static String label(Snapshot snapshot, @Nullable Object element) {
    return element instanceof EdgeRef edge
        ? edge.table().label()
        : snapshot.vertices().label(vertex(element));
  }

  public static ElementRow row(Snapshot snapshot, @Nullable Object element) {
    ElementRow row =
        element instanceof EdgeRef edge
            ? snapshot.row(edge.table(), edge.number())
            : snapshot.row(vertex(element));
    if (row == null) {
      throw missingRow(snapshot, element);
    }
    return row;
  }

  public static void checkHasRow(Snapshot snapshot, Object element) {
    if (!(element instanceof EdgeRef edge
        ? snapshot.hasRow(edge.table(), edge.number())
        : snapshot.hasRow(null, vertex(element)))) {
      throw missingRow(snapshot, element);
    }
  }

  /** Gives each vertex and edge within a value. */
  public static void forEachIn(@Nullable Object value, Consumer<Object> action) {
    forEachObjectIn(
        value,
        object -> {
          if (object instanceof VertexRef || object instanceof EdgeRef) {
            action.accept(object);
          }
        });
  }

  /** Gives each object within a value that is neither a text, a number nor a collection. */
  public static void forEachObjectIn(@Nullable Object value, Consumer<Object> action) {
    if (value == null || value instanceof String || value instanceof Number) {
      return;
    }
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, member) -> {
            forEachObjectIn(key, action);
            forEachObjectIn(member, action);
          });
    } else if (value instanceof Map.Entry<?, ?> entry) {
      forEachObjectIn(entry.getKey(), action);
      forEachObjectIn(entry.getValue(), action);
    } else if (value instanceof Collection || value instanceof Path) {
      (value instanceof BulkSet<?> counted ? counted.asBulk().keySet() : (Iterable<?>) value)
          .forEach(member -> forEachObjectIn(member, action));
    } else {
      action.accept(value);
    }
  }

  private static Retreat missingRow(Snapshot snapshot, @Nullable Object element) {
    IndexPart rows =
        (element instanceof EdgeRef edge
                ? IndexPart.edges(edge.table().label())
                : IndexPart.VERTICES)
            .rows();
    return snapshot.has(rows)
        ? new Retreat("it reads an element that is too large for the graph index")
        : new Retreat(rows);
  }

  /** A copy of a value, with the function applied to each vertex and edge within it. */
  public static @Nullable Object replaceIn(@Nullable Object value, UnaryOperator<Object> function) {
    if (value == null || value instanceof String || value instanceof Number) {
      return value;
    } else if (value instanceof VertexRef || value instanceof EdgeRef) {
      return function.apply(value);
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, member) -> copy.put(replaceIn(key, function), replaceIn(member, function)));
      return copy;
    } else if (value instanceof BulkSet<?> members) {
      BulkSet<@Nullable Object> copy = new BulkSet<>();
      members.asBulk().forEach((member, bulk) -> copy.add(replaceIn(member, function), bulk));
      return copy;
    } else if (value instanceof Collection<?> members) {
      Collection<@Nullable Object> copy =
          value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>(members.size());
      members.forEach(member -> copy.add(replaceIn(member, function)));
      return copy;
    } else if (value instanceof Path path) {
      Path copy = MutablePath.make();
      path.forEach((member, labels) -> copy.extend(replaceIn(member, function), labels));
      return copy;
    }
    return value instanceof Map.Entry<?, ?> entry
        ? new AbstractMap.SimpleEntry<>(
            replaceIn(entry.getKey(), function), replaceIn(entry.getValue(), function))
        : value;
  }
}
