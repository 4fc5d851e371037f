package io.dorisgraph;

import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;

/** Sets data folders up by copying an empty one. That is sooner than making their tables. */
public final class EmptyFolders {
  private static final String FILE = "graph.duckdb";
  private static final Map<Optional<Writers>, byte[]> EMPTY = new HashMap<>();

  private EmptyFolders() {}

  /** Takes who writes, or null for the default. A folder that exists is left as it is. */
  public static synchronized void setUp(Path folder, Writers writers) {
    if (Files.exists(folder)) {
      return;
    }
    try {
      byte[] empty = EMPTY.get(Optional.ofNullable(writers));
      if (empty != null) {
        Files.write(Files.createDirectories(folder).resolve(FILE), empty);
        return;
      }
      Configuration settings = new BaseConfiguration();
      settings.setProperty(DorisGraph.DATA, folder.toString());
      Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, writers);
      EMPTY.put(Optional.ofNullable(writers), Files.readAllBytes(folder.resolve(FILE)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
