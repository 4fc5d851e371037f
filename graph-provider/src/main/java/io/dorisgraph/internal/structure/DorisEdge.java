package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** An edge. */
final class DorisEdge extends DorisElement implements Edge {
  private final End source;
  private final End target;

  DorisEdge(Workspace workspace, EdgeRow row, PrefetchBatch prefetchBatch) {
    super(workspace, Entity.EDGE, row.id(), row.label(), prefetchBatch);
    this.source = row.source();
    this.target = row.target();
  }

  @Override
  public Vertex outVertex() {
    return new DorisVertex(workspace, source.id(), source.label(), prefetchBatch);
  }

  @Override
  public Vertex inVertex() {
    return new DorisVertex(workspace, target.id(), target.label(), prefetchBatch);
  }

  @Override
  public Iterator<Vertex> vertices(Direction direction) {
    return switch (direction) {
      case OUT -> IteratorUtils.of(outVertex());
      case IN -> IteratorUtils.of(inVertex());
      case BOTH -> IteratorUtils.of(outVertex(), inVertex());
    };
  }

  @Override
  public <V> Property<V> property(String key, V value) {
    Object stored = Arguments.value(key, value);
    update(key, all -> List.of(StoredProperty.of(stored)));
    return handle(key, stored);
  }

  @Override
  public <V> Iterator<Property<V>> properties(String... keys) {
    return stored(keys)
        .map(entry -> this.<V>handle(entry.getKey(), entry.getValue().get(0).value()))
        .toList()
        .iterator();
  }

  @Override
  public String toString() {
    return StringFactory.edgeString(this);
  }

  private <V> Property<V> handle(String key, @Nullable Object value) {
    return new DorisProperty<>(
        this,
        key,
        value,
        () -> {
          if (keys().contains(key)) {
            update(key, all -> List.of());
          }
        });
  }
}
