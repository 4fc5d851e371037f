package io.dorisgraph.internal.cli;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.duckdb.DataFolder;
import org.apache.commons.configuration2.Configuration;

/** Only one process can have a data folder open. What to do about that depends on the command. */
final class HeldFolders {
  private HeldFolders() {}

  /** Takes the remedy, in which %s stands for the id of the other process. */
  static DorisGraph open(Configuration settings, String remedy) {
    try {
      return DorisGraph.open(settings);
    } catch (DorisGraphException e) {
      String process = DataFolder.holder(e).orElseThrow(() -> e);
      throw new DorisGraphException(
          e.code(),
          "the data folder %s is in use by process %s; %s"
              .formatted(
                  StoreSettings.of(settings).folder(), process, remedy.replace("%s", process)),
          e);
    }
  }
}
