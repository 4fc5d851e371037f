package io.dorisgraph.internal.executor.runtime;

import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.row.ElementRow;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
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
  private static final int MAX_DEPTH = 100;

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

  /**
   * Charges a run for a copy of the value. Its parts may be shared, so that the copy is far larger.
   *
   * @param depth how many collections the value lies within
   */
  public static void chargeForCopy(@Nullable Object value, int depth, Execution execution) {
    Iterable<?> members = members(value);
    if (members == null) {
      return;
    }
    if (depth > MAX_DEPTH) {
      throw Retreat.unexpectedValue();
    }
    for (Object member : members) {
      execution.work(1);
      execution.allocate(Long.BYTES);
      chargeForCopy(member, depth + 1, execution);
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

  /** Gives each object within a value that is no collection itself. */
  public static void forEachObjectIn(@Nullable Object value, Consumer<Object> action) {
    Iterable<?> members = members(value);
    if (members != null) {
      Interrupts.check();
      members.forEach(member -> forEachObjectIn(member, action));
    } else if (value != null) {
      action.accept(value);
    }
  }

  /**
   * The objects directly within a collection, a path, a map or an entry. Null for any other value.
   */
  private static @Nullable Iterable<?> members(@Nullable Object value) {
    if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof VertexRef) {
      return null;
    } else if (value instanceof Map<?, ?> map) {
      List<@Nullable Object> all = new ArrayList<>();
      map.forEach(
          (key, member) -> {
            all.add(key);
            all.add(member);
          });
      return all;
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return Arrays.asList(entry.getKey(), entry.getValue());
    } else if (value instanceof BulkSet<?> counted) {
      return counted.asBulk().keySet();
    }
    return value instanceof Collection || value instanceof Path ? (Iterable<?>) value : null;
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
