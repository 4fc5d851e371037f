package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Values;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A property of a vertex, which lives in the vertex's row. */
final class DorisVertexProperty<V> implements VertexProperty<V> {
  private final DorisVertex vertex;
  private final String key;
  private final StoredProperty original;

  DorisVertexProperty(DorisVertex vertex, String key, StoredProperty original) {
    this.vertex = vertex;
    this.key = key;
    this.original = original;
  }

  /** Unless one was stored, the vertex's id and the key, which has no slash once it is encoded. */
  @Override
  public String id() {
    return original.id() == null ? Ids.ofProperty(vertex.id(), key) : original.id();
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V value() {
    return (V) original.value();
  }

  @Override
  public boolean isPresent() {
    return true;
  }

  @Override
  public Vertex element() {
    return vertex;
  }

  @Override
  public <U> Property<U> property(String metaKey, U value) {
    Object stored = Arguments.value(metaKey, value);
    if (current().isEmpty()) {
      throw DorisElement.alreadyRemoved(VertexProperty.class, id());
    }
    update(property -> Stream.of(property.withMeta(metaKey, stored)));
    return handle(metaKey, stored);
  }

  @Override
  public <U> Iterator<Property<U>> properties(String... metaKeys) {
    return current().stream()
        .flatMap(property -> property.meta().entrySet().stream())
        .filter(entry -> ElementHelper.keyExists(entry.getKey(), metaKeys))
        .map(entry -> this.<U>handle(entry.getKey(), entry.getValue()))
        .iterator();
  }

  @Override
  public void remove() {
    update(property -> Stream.empty());
  }

  @Override
  @SuppressWarnings("EqualsDoesntCheckParameterClass")
  public boolean equals(@Nullable Object other) {
    return ElementHelper.areEqual(this, other);
  }

  @Override
  public int hashCode() {
    return id().hashCode();
  }

  @Override
  public String toString() {
    return StringFactory.propertyString(this);
  }

  private <U> Property<U> handle(String metaKey, @Nullable Object value) {
    return new DorisProperty<>(
        this, metaKey, value, () -> update(property -> Stream.of(property.withoutMeta(metaKey))));
  }

  private Optional<StoredProperty> current() {
    return vertex.attributes().get(key).stream().filter(this::isThis).findFirst();
  }

  private void update(Function<StoredProperty, Stream<StoredProperty>> change) {
    if (current().isPresent()) {
      vertex.update(
          key,
          all ->
              all.stream()
                  .flatMap(
                      property -> isThis(property) ? change.apply(property) : Stream.of(property))
                  .toList());
    }
  }

  /** A value never changes, so another value under the same id is this property's successor. */
  private boolean isThis(StoredProperty property) {
    return Objects.equals(property.id(), original.id())
        && Values.areSame(property.value(), original.value());
  }
}
