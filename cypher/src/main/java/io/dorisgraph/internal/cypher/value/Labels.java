package io.dorisgraph.internal.cypher.value;

import io.dorisgraph.internal.value.JoinedLabels;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A vertex has one label. A node's several labels are joined in it, as in {@code Admin::Person},
 * and a node with none has Gremlin's default.
 */
public final class Labels {
  public static final String SEPARATOR = JoinedLabels.SEPARATOR;
  public static final String NONE = "vertex";

  private Labels() {}

  public static List<String> split(String label) {
    if (!label.contains(SEPARATOR)) {
      return label.equals(NONE) ? List.of() : List.of(label);
    }
    return JoinedLabels.parts(label);
  }

  public static String join(Collection<String> labels) {
    Set<String> sorted = new TreeSet<>(labels);
    String joined =
        sorted.isEmpty()
            ? NONE
            : sorted.equals(Set.of(NONE))
                ? NONE + SEPARATOR + NONE
                : String.join(SEPARATOR, sorted);
    if (!Set.copyOf(split(joined)).equals(sorted)) {
      throw CypherException.argument(
          "'::' stands between a node's labels, so they cannot be "
              + Texts.quote(List.copyOf(sorted)));
    }
    return joined;
  }
}
