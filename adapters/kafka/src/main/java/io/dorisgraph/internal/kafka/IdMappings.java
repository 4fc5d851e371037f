package io.dorisgraph.internal.kafka;

import io.dorisgraph.internal.adapter.AdapterSettings;
import io.dorisgraph.internal.value.Texts;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the columns of a type's rows make ids, as the setting {@code types} says. */
record IdMappings(Map<String, Layout> byType) {
  /** Each is a column's name, or a text with such names in braces, or null for the usual ones. */
  record Layout(@Nullable String id, @Nullable String from, @Nullable String to) {}

  private static final Layout USUAL = new Layout(null, null, null);

  static IdMappings of(AdapterSettings settings) {
    Map<String, String> given = settings.section("types.");
    Map<String, Layout> layouts = new HashMap<>();
    for (String name : given.keySet()) {
      if (!name.matches(".+\\.(id|from|to)")) {
        throw settings.invalid(
            "types", "takes, under each type, 'id', 'from' and 'to'; it has " + Texts.quote(name));
      }
      String type = name.substring(0, name.lastIndexOf('.'));
      Layout layout =
          new Layout(given.get(type + ".id"), given.get(type + ".from"), given.get(type + ".to"));
      if ((layout.from() == null) != (layout.to() == null)) {
        throw settings.invalid(
            "types", "needs both 'from' and 'to', or neither, under " + Texts.quote(type));
      }
      layouts.put(type, layout);
    }
    return new IdMappings(layouts);
  }

  Layout of(String type) {
    return byType.getOrDefault(type, USUAL);
  }
}
