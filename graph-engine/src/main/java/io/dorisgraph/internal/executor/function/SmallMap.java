package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.graphindex.Cell;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A map that is cheap to make, for {@code project()} and {@code select()}. Its keys are shared. */
public final class SmallMap extends AbstractMap<String, @Nullable Object> {
  private final String[] keys;

  /** {@link Cell#MISSING} under a key that the map lacks. */
  private final @Nullable Object[] members;

  SmallMap(String[] keys, @Nullable Object[] members) {
    this.keys = keys;
    this.members = members;
  }

  /** The member under a key of any map, or {@link Cell#MISSING}. */
  static @Nullable Object member(Map<?, ?> map, String key) {
    if (!(map instanceof SmallMap small)) {
      return map.containsKey(key) ? map.get(key) : Cell.MISSING;
    }
    for (int i = 0; i < small.keys.length; i++) {
      if (small.keys[i].equals(key)) {
        return small.members[i];
      }
    }
    return Cell.MISSING;
  }

  @Override
  public void forEach(BiConsumer<? super String, ? super @Nullable Object> action) {
    for (int i = 0; i < keys.length; i++) {
      if (members[i] != Cell.MISSING) {
        action.accept(keys[i], members[i]);
      }
    }
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>();
    forEach(copy::put);
    return copy.entrySet();
  }
}
