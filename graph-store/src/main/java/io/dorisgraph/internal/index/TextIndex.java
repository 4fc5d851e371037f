package io.dorisgraph.internal.index;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds vertices by the words under some keys, and by those that other programs put in search_text.
 */
public record TextIndex(String world, String name, List<String> keys) implements SearchIndex {
  public static final String TYPE = "text";

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public TextIndex in(String otherWorld) {
    return new TextIndex(otherWorld, name, keys);
  }

  @Override
  public ImmutableMap<String, Object> settings() {
    return ImmutableMap.of("keys", new ArrayList<>(keys));
  }

  @Override
  public boolean readsColumn() {
    return keys.isEmpty();
  }
}
