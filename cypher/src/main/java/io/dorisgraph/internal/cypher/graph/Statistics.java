package io.dorisgraph.internal.cypher.graph;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.graphindex.EdgeEnds;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.plan.Direction;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What is known of a graph, for planning. Counts are rounded, so that most commits change nothing
 * here, and equal statistics are one object.
 *
 * @param hasOpenSchema whether other programs may write keys and kinds that are not listed
 * @param labels on the index, all of the vertices' labels with their counts; in SQL, those that
 *     join several
 * @param types on the index, each edge label that it holds
 * @param distinct on the index, how many values the vertices have under each key that it holds
 */
public record Statistics(
    KeySummary keys,
    boolean hasOpenSchema,
    boolean isIndexed,
    Map<String, Long> labels,
    Map<String, Edges> types,
    Map<String, Long> distinct) {
  private static final Interner<Statistics> KNOWN = Interners.newWeakInterner();

  /** The edges of one label. */
  public record Edges(long count, EdgeEnds ends) {}

  public static Statistics ofTables(
      KeySummary keys, boolean hasOpenSchema, Set<String> joinedLabels) {
    return KNOWN.intern(
        new Statistics(
            keys, hasOpenSchema, false, Maps.toMap(joinedLabels, label -> 1L), Map.of(), Map.of()));
  }

  public static Statistics of(Snapshot snapshot, KeySummary keys, boolean hasOpenSchema) {
    Map<String, Long> labels = new HashMap<>();
    snapshot
        .vertices()
        .labels()
        .counts()
        .forEach((label, count) -> labels.put((String) label, rounded(count)));
    Map<String, Edges> types = new HashMap<>();
    snapshot
        .edges(Set.of())
        .forEach(
            table -> types.put(table.label(), new Edges(rounded(table.count()), table.ends())));
    return KNOWN.intern(
        new Statistics(
            keys,
            hasOpenSchema,
            true,
            labels,
            types,
            Map.copyOf(
                Maps.transformValues(
                    snapshot.vertices().columns(),
                    column -> rounded(column.dictionary().size())))));
  }

  /** The labels of the vertices that pass a test. */
  public LabelSet passing(LabelTest test) {
    Set<String> known = new TreeSet<>(labels.keySet());
    if (!isIndexed) {
      test.names().forEach(known::add);
      known.add(Labels.NONE);
    }
    // Any other label is a single one that the test does not name.
    boolean othersPass = !isIndexed && test.holds(List.of(Labels.SEPARATOR));
    known.removeIf(label -> test.holds(Labels.split(label)) == othersPass);
    return new LabelSet(known, othersPass);
  }

  /** Takes no types for any. */
  public List<Edges> edges(Set<String> wanted) {
    return types.entrySet().stream()
        .filter(type -> wanted.isEmpty() || wanted.contains(type.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** The labels at which a hop may arrive. */
  public LabelSet reached(Set<String> wanted, Direction direction) {
    Set<String> ends = new HashSet<>();
    for (Edges each : edges(wanted)) {
      ends.addAll(direction == Direction.IN ? Set.of() : each.ends.targets());
      ends.addAll(direction == Direction.OUT ? Set.of() : each.ends.sources());
    }
    return isIndexed ? new LabelSet(ends, false) : LabelSet.ALL;
  }

  public boolean mayHaveLoops(Set<String> wanted) {
    return !isIndexed || edges(wanted).stream().anyMatch(each -> each.ends.hasLoops());
  }

  /** To its three highest bits. */
  private static long rounded(long count) {
    return count & -Math.max(1, Long.highestOneBit(count) >> 2);
  }
}
