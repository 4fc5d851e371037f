package io.dorisgraph.internal.cli;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.admin.Backups;
import io.dorisgraph.internal.settings.StoreSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description =
        "Copy an embedded database, with all its worlds, to one file. While it is served, give --remote.",
    footer = {
      "  dorisgraph backup monday.backup",
      "  dorisgraph backup monday.backup --remote localhost:8182"
    })
final class BackupCommand extends RemoteCommand {
  @Parameters(paramLabel = "FILE", description = "The backup to make. It must not exist yet.")
  Path file = Path.of("");

  @Override
  void run(PrintWriter out, PrintWriter err) throws InterruptedException {
    if (Files.exists(file)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, file + " exists already; name a new file");
    }
    // Until it is whole and on disk, it has another name.
    Path part = Path.of(file + "." + ProcessHandle.current().pid() + ".part");
    Shutdown.cleanUp(part.toFile()::delete);
    Optional<Remote> server = server();
    try (ProgressLine progress = ProgressLine.waiting(err, "Backing up")) {
      fetch(server, part);
      try (FileChannel written = FileChannel.open(part, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Shutdown.check();
      Files.move(part, file);
      progress.close();
      out.printf(Locale.ROOT, "Backed up to %s, %,d bytes.%n", file, Files.size(file));
    } catch (IOException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT,
          "no backup was made, since " + file + " could not be written to its end: " + e,
          e);
    } finally {
      part.toFile().delete();
    }
  }

  private void fetch(Optional<Remote> server, Path part) throws IOException, InterruptedException {
    if (server.isPresent()) {
      try (InputStream body = server.get().backup(options.source())) {
        Files.copy(body, part);
      }
    } else {
      Backups.take(StoreSettings.of(options.graphSettings()), part);
    }
  }
}
