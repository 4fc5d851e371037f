package io.dorisgraph.internal.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Folders that last as long as the process. */
final class TemporaryFolders {
  private static final Logger LOG = LoggerFactory.getLogger(TemporaryFolders.class);

  private TemporaryFolders() {}

  static Path create() {
    try {
      return Files.createTempDirectory("dorisgraph");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes the folder when the process ends, after closing what uses it. */
  static void deleteOnExit(Path folder, Runnable closer) {
    Shutdown.cleanUp(
        () -> {
          closer.run();
          try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
          } catch (IOException e) {
            LOG.warn("{} could not be deleted", folder, e);
          }
        });
  }
}
