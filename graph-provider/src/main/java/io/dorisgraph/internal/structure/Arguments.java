package io.dorisgraph.internal.structure;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.Keys;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** Checks the keys and values of a write, all of them before any is written. */
final class Arguments {
  private Arguments() {}

  /** The value as it will be stored. */
  static @Nullable Object value(String key, @Nullable Object value) {
    ElementHelper.validateProperty(key, value);
    Keys.stored(key);
    if (!Values.isSupported(value)) {
      throw Property.Exceptions.dataTypeOfPropertyValueNotSupported(requireNonNull(value));
    }
    return Values.copy(value);
  }

  /**
   * The properties among the pairs, which may also hold an id and a label. The last of a key
   * counts.
   */
  static Map<String, @Nullable Object> properties(Object[] keyValues) {
    Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    forEach(keyValues, properties::put);
    return properties;
  }

  static Attributes edgeAttributes(Object[] keyValues) {
    Map<String, List<StoredProperty>> properties = new LinkedHashMap<>();
    forEach(keyValues, (key, value) -> properties.put(key, List.of(StoredProperty.of(value))));
    return Attributes.of(properties);
  }

  /** A key that a new vertex is given twice becomes a multi-property, as on TinkerGraph. */
  static Attributes vertexAttributes(Object[] keyValues) {
    Map<String, List<StoredProperty>> properties = new LinkedHashMap<>();
    forEach(
        keyValues,
        (key, value) -> {
          List<StoredProperty> values =
              properties.computeIfAbsent(key, unused -> new ArrayList<>());
          values.add(new StoredProperty(value, values.isEmpty() ? null : Ids.generate(), Map.of()));
        });
    return Attributes.of(properties);
  }

  private static void forEach(Object[] keyValues, BiConsumer<String, @Nullable Object> action) {
    for (int i = 0; i < keyValues.length; i += 2) {
      if (keyValues[i] instanceof String key) {
        action.accept(key, value(key, keyValues[i + 1]));
      }
    }
  }
}
