package io.dorisgraph.benchmarks;

import io.dorisgraph.benchmarks.graphs.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What every JVM of a run has to know.
 *
 * @param inSql whether DorisGraph does without its graph index
 * @param workloads a regular expression, which is sought in the names of the workloads
 * @param cap how long one query may take
 * @param ldbc the folder of LDBC's own files, if those take the place of the generator's
 * @param cypher the folder of LDBC's own queries, if it has been given
 */
record Options(
    boolean quick,
    boolean inSql,
    String workloads,
    Duration cap,
    Optional<Path> ldbc,
    Optional<Path> cypher) {
  static final int ARGUMENTS = 6;

  static Options parse(List<String> arguments) {
    return new Options(
        Boolean.parseBoolean(arguments.get(0)),
        Boolean.parseBoolean(arguments.get(1)),
        arguments.get(2),
        Duration.parse(arguments.get(3)),
        folder(arguments.get(4)),
        folder(arguments.get(5)));
  }

  private static Optional<Path> folder(String name) {
    return name.isEmpty() ? Optional.empty() : Optional.of(Path.of(name));
  }

  List<String> arguments() {
    return List.of(
        Boolean.toString(quick),
        Boolean.toString(inSql),
        workloads,
        cap.toString(),
        ldbc.map(Path::toString).orElse(""),
        cypher.map(Path::toString).orElse(""));
  }

  List<Workload> pick(List<Workload> all) {
    Pattern pattern = Pattern.compile(workloads, Pattern.CASE_INSENSITIVE);
    return all.stream().filter(workload -> pattern.matcher(workload.name()).find()).toList();
  }

  Duration warmUp() {
    return Duration.ofMillis(quick ? 200 : 1_000);
  }

  /** How long the queries of one figure go on, unless their values run out first. */
  Duration span() {
    return Duration.ofMillis(quick ? 300 : 1_500);
  }
}
