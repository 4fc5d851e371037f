package io.dorisgraph.internal.server.request;

import java.util.Comparator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The traversal source that a request's {@code g} stands for, such as {@code g} or {@code
 * g@scenario/strike}. A driver sends it with every request of a transaction, and no option.
 *
 * @param world null for the graph's default
 */
record SourceName(String graph, @Nullable String world) {
  /** Takes the names of the graphs, since one of them may hold an {@code @} itself. */
  static SourceName parse(String text, Set<String> graphs) {
    if (graphs.contains(text)) {
      return new SourceName(text, null);
    }
    return graphs.stream()
        .filter(graph -> text.startsWith(graph + "@"))
        .max(Comparator.comparingInt(String::length))
        .map(graph -> new SourceName(graph, text.substring(graph.length() + 1)))
        .orElseGet(() -> new SourceName(text, null));
  }
}
