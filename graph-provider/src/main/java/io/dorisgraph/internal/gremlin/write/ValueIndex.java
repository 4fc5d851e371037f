package io.dorisgraph.internal.gremlin.write;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterators;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.structure.ElementBatch;
import io.dorisgraph.internal.structure.ExpectedKeys;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Finds elements by the value of a key, for a traversal that asks for one value after another. It
 * fetches a block of the expected values at a time, and follows the transaction's writes.
 */
final class ValueIndex {
  /** A float may equal numbers that are not near it, so it is a candidate for any value. */
  private static final Object FLOATS = Float.class;

  private record Key(Entity entity, String name) {}

  private record Slot(Key key, @Nullable Object bucket) {}

  private final Workspace workspace;
  private final ExpectedKeys expectedKeys;
  private final SetMultimap<Key, Object> fetched = HashMultimap.create();
  private final Table<Slot, Object, Element> candidates = HashBasedTable.create();
  private @Nullable Buffer followed;
  private int writesSeen;

  ValueIndex(Workspace workspace, ExpectedKeys expectedKeys) {
    this.workspace = workspace;
    this.expectedKeys = expectedKeys;
  }

  /** Every element that has the value, which must be a expected one, and perhaps others. */
  <E extends Element> Iterator<E> candidates(Class<E> type, String name, Object value) {
    Key key = new Key(type == Vertex.class ? Entity.VERTEX : Entity.EDGE, name);
    catchUp();
    if (!fetched.containsEntry(key, value)) {
      List<Object> block = expectedKeys.block(value);
      GraphTraversalSource g = workspace.graph().traversal().with("cache", false);
      (type == Vertex.class ? g.V() : g.E())
          .has(name, P.within(block))
          .forEachRemaining(element -> add(key, element));
      fetched.putAll(key, block);
    }
    Map<Object, Element> found = new LinkedHashMap<>(candidates.row(new Slot(key, FLOATS)));
    found.putAll(candidates.row(new Slot(key, bucket(value))));
    return Iterators.transform(found.values().iterator(), type::cast);
  }

  private void catchUp() {
    Buffer buffer = workspace.buffer();
    if (buffer != followed) {
      followed = buffer;
      fetched.clear();
      candidates.clear();
    } else {
      ElementBatch elements = new ElementBatch(workspace, workspace.readTime());
      for (Change change : buffer.changesSince(writesSeen)) {
        ElementRow row = change.after();
        fetched.keySet().stream()
            .filter(key -> row != null && key.entity() == row.entity())
            .forEach(key -> add(key, elements.element(requireNonNull(row))));
      }
    }
    writesSeen = buffer.writes();
  }

  private void add(Key key, Element element) {
    element
        .values(key.name())
        .forEachRemaining(
            value -> candidates.put(new Slot(key, bucket(value)), element.id(), element));
  }

  private static @Nullable Object bucket(@Nullable Object value) {
    if (value instanceof Float) {
      return FLOATS;
    }
    return value instanceof Number number ? (Object) number.doubleValue() : value;
  }
}
