package io.dorisgraph.internal.sql.connection.duckdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Connects to DuckDB. Its driver unpacks a native library of some 70 MB into the temporary folder,
 * and deletes that only at an orderly exit. Once it is loaded, the file is no longer needed.
 */
public final class DuckDbLibrary {
  private static final Logger LOG = LoggerFactory.getLogger(DuckDbLibrary.class);
  private static final String COPY = "libduckdb_java\\d+\\.so";
  private static final Path MAPPED_FILES = Path.of("/proc/self/maps");

  /** Another process has long since loaded a copy that is this old. */
  private static final Duration LOADING = Duration.ofMinutes(10);

  private static final AtomicBoolean TIDIED = new AtomicBoolean();

  private DuckDbLibrary() {}

  public static Connection connect(String url, Properties settings) throws SQLException {
    try {
      return DriverManager.getConnection(url, settings);
    } finally {
      if (!TIDIED.getAndSet(true)) {
        tidy(new File(System.getProperty("java.io.tmpdir")), MAPPED_FILES);
      }
    }
  }

  /**
   * Deletes this process's own copy, where the system lists the files that it has mapped. Elsewhere
   * it deletes those of earlier processes; Windows keeps the ones that are still in use.
   */
  static void tidy(File folder, Path mappedFiles) {
    try {
      Predicate<File> isSpare;
      if (Files.exists(mappedFiles)) {
        String mapped = Files.readString(mappedFiles, ISO_8859_1);
        isSpare = copy -> mapped.contains("/" + copy.getName());
      } else {
        isSpare = copy -> copy.lastModified() < Instant.now().minus(LOADING).toEpochMilli();
      }
      File[] copies = folder.listFiles(file -> file.getName().matches(COPY) && isSpare.test(file));
      for (File copy : copies == null ? new File[0] : copies) {
        copy.delete();
      }
    } catch (IOException e) {
      LOG.debug("DuckDB's library stays in the temporary folder until the process ends", e);
    }
  }
}
