package io.dorisgraph.internal.admin;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.duckdb.DuckDbTables;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.duckdb.DataFolder;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Copies of an embedded database. A backup is one DuckDB file, as in a data folder. */
public final class Backups {
  private Backups() {}

  /**
   * Copies what was committed at one moment, while others go on reading and writing.
   *
   * @return a file in the data folder, for the caller to move or delete
   */
  public static Path take(Store store) {
    if (store.tables() instanceof DuckDbTables tables) {
      return tables.snapshot();
    }
    throw onDoris();
  }

  /** Copies a database that no one has open. */
  public static void take(StoreSettings settings, Path target) throws IOException {
    if (settings.url() != null) {
      throw onDoris();
    }
    DataFolder.checkHasDatabase(settings.folder());
    try (Store store = Store.open(settings)) {
      Files.move(take(store), target);
    }
  }

  /** Makes a database of a backup, in a folder that has none. Until it is whole, none is there. */
  public static void restore(Path backup, StoreSettings settings) {
    if (settings.url() != null) {
      throw onDoris();
    }
    // On another machine it may get the very location of its original.
    DuckDbTables.restore(
        backup,
        settings.folder(),
        DatabaseIdentity.POSITION,
        ThreadLocalRandom.current().nextLong());
  }

  private static DorisGraphException onDoris() {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "this database is on Doris; use Doris's own BACKUP SNAPSHOT and RESTORE SNAPSHOT");
  }
}
