package io.dorisgraph.internal.cli;

import com.google.common.base.CharMatcher;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.layout.doris.DorisSchema;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "init",
    description = "Make the tables, or add what they lack. It never changes a row.",
    footer = {
      "  dorisgraph init --url \"jdbc:doris://fe1:9030/graph?user=ada\"",
      "  dorisgraph init --print --buckets 32 --replicas 3"
    })
final class InitCommand extends GraphCommand {
  @Option(names = "--print", description = "Print the DDL for Doris, without connecting.")
  boolean print;

  @Option(
      names = "--writers",
      paramLabel = "WHO",
      description = "exclusive if only DorisGraph writes, or else shared (the default on Doris).")
  @Nullable Writers writers;

  @Option(
      names = "--buckets",
      paramLabel = "N",
      description = "Buckets of each large table on Doris (default: ${DEFAULT-VALUE}).")
  int buckets = TableOptions.DEFAULT.buckets();

  @Option(
      names = "--replicas",
      paramLabel = "N",
      description = "Replicas of each table on Doris (default: ${DEFAULT-VALUE}).")
  int replicas = TableOptions.DEFAULT.replicas();

  @Option(
      names = "--colocate-with",
      paramLabel = "GROUP",
      description =
          "The colocation group of vertices and edges, or '' for none (default: ${DEFAULT-VALUE}).")
  String colocateWith = TableOptions.DEFAULT.colocateWith();

  @Override
  void run(PrintWriter out, PrintWriter err) {
    TableOptions tables = new TableOptions(buckets, replicas, colocateWith);
    if (print) {
      DorisSchema.createAll(tables).forEach(statement -> out.println(statement + ";\n"));
      out.println("-- Then run 'dorisgraph init', which records the format's version.");
      return;
    }
    Setup.Outcome outcome;
    try (var unused = ProgressLine.waiting(err, "Setting up")) {
      outcome = Setup.run(StoreSettings.of(options.graphSettings()), tables, writers);
    }
    outcome
        .statements()
        .forEach(
            statement ->
                err.println(
                    CharMatcher.anyOf(" (")
                        .trimTrailingFrom(statement.lines().findFirst().orElse(""))));
    out.println("The tables are ready, with " + outcome.writers() + " writers.");
  }
}
