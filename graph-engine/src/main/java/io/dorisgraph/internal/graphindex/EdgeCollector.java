package io.dorisgraph.internal.graphindex;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Sorts the edges that are being read into a table for each label. */
final class EdgeCollector {
  /** What it takes of each edge, in this order. The ends' labels may be left out. */
  static final ImmutableList<Field> FIELDS =
      ImmutableList.of(
          Field.LABEL,
          Field.ID,
          Field.SOURCE_ID,
          Field.TARGET_ID,
          Field.SOURCE_LABEL,
          Field.TARGET_LABEL);

  private static final int LABEL = 0;
  private static final int ID = 1;
  private static final int SOURCE = 2;
  private static final int TARGET = 3;

  /** How many of the fields are needed if no edge can lack its ends. */
  static final int WITHOUT_END_LABELS = 4;

  private final VertexTable vertices;
  private final Set<String> held;
  private final Map<String, EdgeTable.Builder> tables = new HashMap<>();

  /** Takes the labels to collect, or none for all that the snapshot lacks. */
  EdgeCollector(Snapshot snapshot, Set<String> labels) {
    this.vertices = snapshot.vertices();
    this.held = snapshot.edges(labels).stream().map(EdgeTable::label).collect(Collectors.toSet());
    labels.forEach(label -> tables.put(label, new EdgeTable.Builder(label)));
  }

  void add(List<String[]> batch) {
    List<String[]> edges = batch.stream().filter(edge -> !held.contains(edge[LABEL])).toList();
    int[] sources = ends(edges, SOURCE);
    int[] targets = ends(edges, TARGET);
    for (int index = 0; index < edges.size(); index++) {
      String[] edge = edges.get(index);
      tables
          .computeIfAbsent(edge[LABEL], EdgeTable.Builder::new)
          .add(edge[ID], sources[index], targets[index]);
    }
  }

  long bytes() {
    return tables.values().stream().mapToLong(EdgeTable.Builder::bytes).sum();
  }

  List<EdgeTable> build() {
    return tables.values().stream().map(table -> table.build(vertices)).toList();
  }

  /** Commits never leave an edge without its ends, but other programs may. */
  private int[] ends(List<String[]> edges, int field) {
    int[] numbers = vertices.ids().findAll(Lists.transform(edges, edge -> edge[field]));
    for (int index = 0; index < numbers.length; index++) {
      String[] edge = edges.get(index);
      if (edge.length > WITHOUT_END_LABELS) {
        End end = new End(edge[field], edge[field - SOURCE + WITHOUT_END_LABELS]);
        if (numbers[index] == Dictionary.NONE || !vertices.has(numbers[index], end.label())) {
          throw new NotIndexable.MissingEnd(end);
        }
      } else if (numbers[index] == Dictionary.NONE) {
        numbers[index] = vertices.ids().add(edge[field]);
      }
    }
    return numbers;
  }
}
