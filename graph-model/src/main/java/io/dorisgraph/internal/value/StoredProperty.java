package io.dorisgraph.internal.value;

import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One property of an element.
 *
 * @param id a vertex property's own id, or null for the one that follows from its vertex and key
 * @param meta a vertex property's own properties
 */
public record StoredProperty(
    @Nullable Object value, @Nullable String id, Map<String, @Nullable Object> meta) {

  public static StoredProperty of(@Nullable Object value) {
    return new StoredProperty(value, null, Map.of());
  }

  /** Whether there is one property, with neither an id nor properties of its own. */
  public static boolean isBare(List<StoredProperty> values) {
    return values.size() == 1 && values.get(0).id == null && values.get(0).meta.isEmpty();
  }

  /** The value of a key's one property, or a list of those of its several. */
  public static @Nullable Object asOneValue(List<StoredProperty> values) {
    return values.size() == 1
        ? values.get(0).value
        : values.stream().map(StoredProperty::value).toList();
  }

  /** Unlike equals, this looks into byte arrays. */
  static boolean areSame(List<StoredProperty> first, List<StoredProperty> second) {
    return first.equals(second)
        || (first.size() == second.size()
            && Streams.zip(
                    first.stream(),
                    second.stream(),
                    (one, other) ->
                        Objects.equals(one.id, other.id)
                            && Values.areSame(one.value, other.value)
                            && Values.areSame(one.meta, other.meta))
                .allMatch(same -> same));
  }

  public StoredProperty withMeta(String key, @Nullable Object metaValue) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(meta);
    changed.put(key, metaValue);
    return new StoredProperty(value, id, Collections.unmodifiableMap(changed));
  }

  public StoredProperty withoutMeta(String key) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(meta);
    changed.remove(key);
    return new StoredProperty(value, id, Collections.unmodifiableMap(changed));
  }
}
