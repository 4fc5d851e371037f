package io.dorisgraph.benchmarks.graphs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A graph, and the work that is timed on it. */
public interface Dataset {
  /** Writes the files that {@link CsvGraph} reads. */
  void write(Path folder) throws IOException;

  List<Workload> reads();

  default List<Workload> writes() {
    return List.of();
  }

  /** The keys by which its queries find vertices, so that a peer wants an index on them. */
  Set<String> indexedKeys();

  /** For some labels, the wider one by which its Cypher finds their vertices too. */
  default Map<String, String> supertypes() {
    return Map.of();
  }

  /** The paths that are worth a view, and some that are not. */
  default List<String> viewPaths() {
    return List.of();
  }

  /** The values that its parameters may take, by the name of their pool, in a fixed order. */
  Map<String, List<String>> pools(CsvGraph graph) throws IOException;
}
