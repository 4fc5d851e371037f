package io.dorisgraph.benchmarks;

import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.benchmarks.graphs.PowerLawGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Times whole exports and loads of a graph, and of one ten times its size, in the same heap. */
record FilesTrial(Path folder, int edges) {
  private static final String HEAP = "-Xmx256m";
  private static final ImmutableList<String> FORMATS =
      ImmutableList.of("csv", "parquet", "jsonl", "graphml", "graphson");

  String run() throws IOException {
    return Ratios.table("Files", "Seconds", edges, times(edges), times(10 * edges));
  }

  /** Each without the time that a command takes on an empty file. */
  private Map<String, Double> times(int size) throws IOException {
    Path home = Files.createDirectories(folder.resolve("edges" + size));
    new PowerLawGraph(size / 10, size, 1).write(home.resolve("given"));
    time(home, "Loaded", "load", "given", "--data", "graph");
    Files.writeString(home.resolve("empty.csv"), "~id\n");
    double start = time(home, "Loaded 0", "load", "empty.csv", "--data", "graph");

    String all = String.format(Locale.ROOT, "%,d vertices and %,d edges", size / 10, size);
    Map<String, Double> times = new LinkedHashMap<>();
    for (String format : FORMATS) {
      times.put(
          "Export " + format,
          time(home, all, "export", "--format", format, format, "--data", "graph") - start);
      times.put("Load " + format, time(home, all, "load", format, "--data", "copy") - start);
      MoreFiles.deleteRecursively(home.resolve("copy"), RecursiveDeleteOption.ALLOW_INSECURE);
    }
    Path file = home.resolve("given").resolve(PowerLawGraph.EDGE_FILE);
    Files.writeString(file, Files.readString(file).replaceFirst("weight", "cost"));
    String updated = String.format(Locale.ROOT, "Updated: %,d rows", size);
    times.put(
        "Update every edge",
        time(home, updated, "load", "given", "--on-duplicate", "update", "--data", "graph")
            - start);
    return times;
  }

  @CanIgnoreReturnValue
  private static double time(Path home, String expected, String... arguments) throws IOException {
    return Programs.seconds(home, HEAP, expected, arguments);
  }
}
