package io.dorisgraph.internal.cli;

import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.admin.Backups;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.duckdb.DataFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = "Make an embedded database from a backup, in a folder that has none.",
    footer = "  dorisgraph restore monday.backup --data restored")
final class RestoreCommand extends GraphCommand {
  @Parameters(paramLabel = "FILE", description = "What 'backup' has made.")
  Path file = Path.of("");

  @Override
  void run(PrintWriter out, PrintWriter err) {
    StoreSettings settings = StoreSettings.of(options.graphSettings());
    // The copying cannot be interrupted, so Ctrl-C ends the process in the middle of it.
    Shutdown.atOnce(ErrorCode.CANCELLED + ": interrupted; no part of a database is left");
    Shutdown.cleanUp(() -> DataFolder.deleteDrafts(settings.folder()));
    try (var unused = ProgressLine.waiting(err, "Restoring")) {
      Backups.restore(file, settings);
    }
    out.println("Restored " + file + " into " + settings.folder() + ".");
  }
}
