package io.dorisgraph.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times a whole {@code ./dorisgraph query}, in turns with a bare JVM on the same database. */
record StartupTrial(Path folder, int rounds) {
  private static final String BARE = "A bare JVM that opens DuckDB";
  private static final String WRITE =
      "g.addV('person').property('name', 'Ada').addE('knows').to(addV('person')).count()";
  private static final String READ = "g.V().has('name', 'Ada').out('knows').count()";

  String run() throws IOException {
    // This also brings the launcher up to date.
    time(query(WRITE));

    ProcessBuilder unprepared = query(READ);
    unprepared.environment().put("DORISGRAPH_CACHE", "");
    Map<String, ProcessBuilder> commands = new LinkedHashMap<>();
    commands.put(BARE, bare());
    commands.put("`./dorisgraph query`", query(READ));
    commands.put("The same, without its archive of classes", unprepared);

    Map<String, List<Long>> times = new LinkedHashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Map.Entry<String, ProcessBuilder> command : commands.entrySet()) {
        times
            .computeIfAbsent(command.getKey(), unused -> new ArrayList<>())
            .add(time(command.getValue()));
      }
    }
    return table(times);
  }

  private static String table(Map<String, List<Long>> times) {
    double bare = Quantiles.median().compute(requireNonNull(times.get(BARE)));
    StringBuilder table =
        new StringBuilder("\n## Start-up\n\n|  | Time | Over the bare JVM |\n|---|--:|--:|\n");
    times.forEach(
        (name, all) -> {
          double median = Quantiles.median().compute(all);
          table.append(
              String.format(
                  Locale.ROOT,
                  "| %s | %,.0f (%.1f×) | %,.0f |\n",
                  name,
                  median,
                  median / bare,
                  median - bare));
        });
    return table.toString();
  }

  private static ProcessBuilder query(String traversal) {
    return Programs.launcher("query", traversal, "--data", ".");
  }

  private static ProcessBuilder bare() {
    String classPath =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .filter(jar -> new File(jar).getName().matches("(benchmarks|duckdb_jdbc)-.*"))
            .collect(joining(File.pathSeparator));
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        classPath,
        BareDuckDb.class.getName(),
        "graph.duckdb");
  }

  /** Each command counts the one edge. */
  private long time(ProcessBuilder command) throws IOException {
    Stopwatch watch = Stopwatch.createStarted();
    String answer = Programs.output(command.directory(folder.toFile()));
    checkState(answer.equals("1"), "%s answered '%s'", command.command(), answer);
    return watch.elapsed().toMillis();
  }
}
