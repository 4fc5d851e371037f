package io.dorisgraph.internal.server.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.display.PlainResults;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** As much of a traversal's results as a page can show, and the elements among them. */
final class ResultPreview {
  private static final int MAX_RESULTS = 1_000;
  private static final int MAX_ELEMENTS = 2_000;
  private static final int MAX_CHARACTERS = 2_000_000;

  /** What a value costs beyond its text, so that empty ones cannot be had without end. */
  private static final int FRAME = 8;

  /**
   * One result as plain JSON.
   *
   * @param element its place among the elements, if it is one
   */
  record Result(JsonNode json, @Nullable Integer element) {}

  private final List<Result> results = new ArrayList<>();
  private final Map<DisplayedElement, Integer> elements = new LinkedHashMap<>();
  private long characters;
  private @Nullable String cut;

  /** Reads no further than it needs to know whether there is more. */
  ResultPreview(Iterator<?> all) {
    while (all.hasNext() && hasRoomForResult()) {
      Object result = all.next();
      JsonNode json = PlainResults.of(trim(result));
      results.add(new Result(json, DisplayedElement.of(result).map(elements::get).orElse(null)));
    }
  }

  List<Result> results() {
    return results;
  }

  List<DisplayedElement> elements() {
    return List.copyOf(elements.keySet());
  }

  /** The limit that has left something out, if any has. */
  @Nullable String cut() {
    return cut;
  }

  private @Nullable Object trim(@Nullable Object value) {
    characters += FRAME;
    DisplayedElement.of(value).ifPresent(drawn -> elements.putIfAbsent(drawn, elements.size()));
    if (value instanceof Graph graph) {
      return ImmutableMap.of(
          "vertices", members(graph.vertices()), "edges", members(graph.edges()));
    } else if (value instanceof Map<?, ?> map) {
      return entries(map.entrySet());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return new AbstractMap.SimpleEntry<>(trim(entry.getKey()), trim(entry.getValue()));
    } else if (value instanceof Iterable<?> members) {
      return members(members.iterator());
    } else if (value instanceof String text && text.length() > MAX_CHARACTERS) {
      characters += text.length();
      hasRoom();
      return text.substring(0, MAX_CHARACTERS);
    }
    characters += PlainResults.text(PlainResults.of(value)).length();
    return value;
  }

  private List<@Nullable Object> members(Iterator<?> all) {
    List<@Nullable Object> kept = new ArrayList<>();
    while (all.hasNext() && hasRoom()) {
      kept.add(trim(all.next()));
    }
    return kept;
  }

  private Map<?, ?> entries(Set<? extends Map.Entry<?, ?>> all) {
    Map<@Nullable Object, @Nullable Object> kept = new LinkedHashMap<>();
    for (Iterator<? extends Map.Entry<?, ?>> each = all.iterator(); each.hasNext() && hasRoom(); ) {
      Map.Entry<?, ?> entry = each.next();
      kept.put(trim(entry.getKey()), trim(entry.getValue()));
    }
    return kept;
  }

  private boolean hasRoomForResult() {
    return hasRoom() && isWithin(results.size(), MAX_RESULTS, "results");
  }

  private boolean hasRoom() {
    return isWithin(elements.size(), MAX_ELEMENTS, "vertices and edges")
        && isWithin(characters, MAX_CHARACTERS, "characters");
  }

  private boolean isWithin(long count, int limit, String unit) {
    if (count >= limit && cut == null) {
      cut = String.format(Locale.ROOT, "%,d %s", limit, unit);
    }
    return cut == null;
  }
}
