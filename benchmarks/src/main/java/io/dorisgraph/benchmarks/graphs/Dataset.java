package io.dorisgraph.benchmarks.graphs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A graph that a seed decides, and its traversals. */
public interface Dataset {
  String EDGE_FILE = "edges.csv";

  /** Writes edges.csv, and a file of vertices for each label, in Neptune's style. */
  void write(Path folder) throws IOException;

  List<Workload> workloads();

  /** The paths that are worth a view, and some that are not. */
  List<String> viewPaths();

  /** Ids for traversals to start from. */
  List<String> starts(Path folder) throws IOException;
}
