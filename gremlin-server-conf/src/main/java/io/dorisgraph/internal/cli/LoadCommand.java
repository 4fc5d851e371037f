package io.dorisgraph.internal.cli;

import com.google.common.base.Stopwatch;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.load.Loader;
import io.dorisgraph.internal.store.StoreSettings;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Texts;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.configuration2.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    description = "Load CSV files in Neptune's or Neo4j's style: all of them, or nothing.",
    footer = {
      "  dorisgraph load vertices.csv edges.csv",
      "  dorisgraph load exports/ --world staging"
    })
final class LoadCommand extends GraphCommand {
  @Parameters(
      paramLabel = "FILE|DIR",
      arity = "1..*",
      description = "Files of vertices and edges, in any order.")
  List<Path> paths = List.of();

  @Override
  void run(PrintWriter out, PrintWriter err) {
    Configuration settings = options.commandSettings();
    String world = StoreSettings.of(settings).defaultWorld();
    // The world need not exist yet.
    settings.clearProperty(DorisGraph.WORLD);
    Stopwatch watch = Stopwatch.createStarted();
    try (DorisGraph graph = DorisGraph.open(settings);
        Progress progress = new Progress(err)) {
      Loader.Summary summary = Loader.load(Workspace.of(graph).store(), world, paths, progress);
      out.printf(
          Locale.ROOT,
          "Loaded %,d vertices and %,d edges into the world %s in %.1f s.%n",
          summary.vertices(),
          summary.edges(),
          Texts.quote(world),
          watch.elapsed().toMillis() / 1000.0);
    }
  }

  private static final class Progress implements Loader.Listener, AutoCloseable {
    private final PrintWriter err;
    private @Nullable ProgressLine bar;

    Progress(PrintWriter err) {
      this.err = err;
    }

    @Override
    public void skipped(Path file) {
      err.println("Skipping " + file + ", which has no header of vertices or edges.");
    }

    @Override
    public void read(long bytes, long totalBytes) {
      if (bar == null) {
        bar = ProgressLine.ofBytes(err, "Reading", totalBytes);
      }
      bar.stepTo(bytes);
    }

    @Override
    public void committing() {
      close();
      Shutdown.check();
      bar = ProgressLine.waiting(err, "Checking and committing");
    }

    @Override
    public void close() {
      if (bar != null) {
        bar.close();
        bar = null;
      }
    }
  }
}
