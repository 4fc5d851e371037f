package io.dorisgraph.internal.value;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A vertex has one label, in which Cypher joins a node's several, as in {@code Admin::Person}. */
public final class JoinedLabels {
  public static final String SEPARATOR = "::";

  private JoinedLabels() {}

  public static List<String> parts(String label) {
    return Splitter.on(SEPARATOR).omitEmptyStrings().splitToStream(label).distinct().toList();
  }

  /** The wanted label, and those of the others that join it. */
  public static List<String> including(String wanted, Set<String> others) {
    return Stream.concat(
            Stream.of(wanted), others.stream().filter(label -> includes(label, wanted)))
        .distinct()
        .toList();
  }

  /** Whether a vertex's label is the wanted one, or joins that with others. */
  public static boolean includes(String label, String wanted) {
    return label.equals(wanted) || (label.contains(SEPARATOR) && parts(label).contains(wanted));
  }
}
