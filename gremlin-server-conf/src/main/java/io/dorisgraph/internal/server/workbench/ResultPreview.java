package io.dorisgraph.internal.server.workbench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.display.PlainResults;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** As much of a traversal's results as a page can show, and the elements among them. */
final class ResultPreview {
  private static final int MAX_RESULTS = 1_000;
  private static final int MAX_ELEMENTS = 2_000;
  private static final int MAX_CHARACTERS = 2_000_000;

  /** What a value costs beyond its text, so that empty ones cannot be had without end. */
  private static final int FRAME = 8;

  /**
   * A cell of the table, in whose text each element is its caption.
   *
   * @param element the place among the elements of the one that the cell stands for, if it does
   */
  record Cell(String key, String text, @Nullable Integer element) {}

  /** One result, as plain JSON and as a row. */
  record Result(JsonNode json, List<Cell> cells) {}

  /** Two vertices that follow each other in a path, by their ids. */
  record Hop(String from, String to) {}

  /** A result as it came, and as it was trimmed. */
  private record Read(@Nullable Object result, @Nullable Object kept) {}

  private final List<Read> read = new ArrayList<>();

  /** The name of each key, which is the same in all rows. */
  private final Map<@Nullable Object, String> columns = new HashMap<>();

  private final Set<Hop> hops = new LinkedHashSet<>();
  private @Nullable String text;
  private final Map<DisplayedElement, Integer> elements = new LinkedHashMap<>();

  /** Describing an element prints all its properties, so that is done once for each. */
  private final IdentityHashMap<Object, Optional<DisplayedElement>> described =
      new IdentityHashMap<>();

  private long characters;
  private @Nullable String cut;

  /** Reads no further than it needs to know whether there is more. */
  ResultPreview(Iterator<?> all) {
    Map<@Nullable Object, @Nullable Object> keys = new LinkedHashMap<>();
    while (all.hasNext() && hasRoomForResult()) {
      Object result = all.next();
      Object kept = trim(result);
      read.add(new Read(result, kept));
      PlainResults.fields(kept).keySet().forEach(key -> keys.put(key, key));
      if (PlainResults.isReport(result)) {
        text = result.toString();
      }
    }
    PlainResults.named(keys).forEach((name, key) -> columns.put(key, name));
  }

  List<Result> results() {
    return read.stream()
        .map(each -> new Result(PlainResults.of(each.kept), cells(each.result, each.kept)))
        .toList();
  }

  List<DisplayedElement> elements() {
    return List.copyOf(elements.keySet());
  }

  Set<Hop> hops() {
    return hops;
  }

  /** The report of a profile() or an explain(), which is laid out for a fixed width. */
  @Nullable String text() {
    return text;
  }

  /** The limit that has left something out, if any has. */
  @Nullable String cut() {
    return cut;
  }

  private List<Cell> cells(@Nullable Object result, @Nullable Object kept) {
    if (result instanceof Path path && kept instanceof List<?> steps) {
      return IntStream.range(0, steps.size())
          .mapToObj(
              i ->
                  cell(
                      (i + 1 + " " + String.join(", ", path.labels().get(i))).strip(),
                      steps.get(i)))
          .toList();
    }
    Integer own = place(result);
    List<Cell> cells = new ArrayList<>();
    PlainResults.fields(kept)
        .forEach(
            (key, value) -> {
              String name = requireNonNull(columns.get(key));
              cells.add(
                  own != null
                      ? new Cell(
                          name,
                          PlainResults.text(PlainResults.of(value)),
                          name.matches("~*id") ? own : null)
                      : cell(
                          key instanceof Vertex vertex ? captioned(vertex) + " " + name : name,
                          value));
            });
    return cells;
  }

  private Cell cell(String key, @Nullable Object value) {
    return new Cell(key, PlainResults.text(PlainResults.of(captioned(value))), place(value));
  }

  private @Nullable Integer place(@Nullable Object value) {
    return displayed(value).map(elements::get).orElse(null);
  }

  private Optional<DisplayedElement> displayed(@Nullable Object value) {
    return value instanceof Vertex || value instanceof Edge
        ? described.computeIfAbsent(value, DisplayedElement::of)
        : DisplayedElement.of(value);
  }

  /** A trimmed value, with each element in it replaced by its caption. */
  private @Nullable Object captioned(@Nullable Object value) {
    if (value instanceof Vertex || value instanceof Edge) {
      return displayed(value).orElseThrow().caption();
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((key, member) -> copy.put(key, captioned(member)));
      return copy;
    } else if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>();
      list.forEach(member -> copy.add(captioned(member)));
      return copy;
    }
    return value;
  }

  private void noteHops(List<?> path) {
    for (int i = 1; i < path.size(); i++) {
      if (path.get(i - 1) instanceof Vertex from && path.get(i) instanceof Vertex to) {
        hops.add(new Hop(from.id().toString(), to.id().toString()));
      }
    }
  }

  private @Nullable Object trim(@Nullable Object value) {
    characters += FRAME;
    displayed(value).ifPresent(drawn -> elements.putIfAbsent(drawn, elements.size()));
    if (value instanceof Graph graph) {
      return ImmutableMap.of(
          "vertices", members(graph.vertices()), "edges", members(graph.edges()));
    } else if (value instanceof Map<?, ?> map) {
      return entries(map.entrySet());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return new AbstractMap.SimpleEntry<>(trim(entry.getKey()), trim(entry.getValue()));
    } else if (value instanceof Iterable<?> members) {
      List<@Nullable Object> kept = members(members.iterator());
      if (value instanceof Path) {
        noteHops(kept);
      }
      return kept;
    } else if (value instanceof String string && string.length() > MAX_CHARACTERS) {
      characters += string.length();
      hasRoom();
      return string.substring(0, MAX_CHARACTERS);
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
    return hasRoom() && isWithin(read.size(), MAX_RESULTS, "results");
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
