package io.dorisgraph.internal.structure;

import java.util.Objects;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** A property of an edge or of a vertex property. */
final class DorisProperty<V> implements Property<V> {
  private final Element element;
  private final String key;
  private final @Nullable Object value;
  private final Runnable remover;

  DorisProperty(Element element, String key, @Nullable Object value, Runnable remover) {
    this.element = element;
    this.key = key;
    this.value = value;
    this.remover = remover;
  }

  @Override
  public String key() {
    return key;
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable V value() {
    return (V) value;
  }

  @Override
  public boolean isPresent() {
    return true;
  }

  @Override
  public Element element() {
    return element;
  }

  @Override
  public void remove() {
    remover.run();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // TinkerPop's own test fails on a null value.
    return other instanceof Property<?> property
        && property.isPresent()
        && key.equals(property.key())
        && Objects.equals(value, property.value());
  }

  @Override
  public int hashCode() {
    return ElementHelper.hashCode(this);
  }

  @Override
  public String toString() {
    return StringFactory.propertyString(this);
  }
}
