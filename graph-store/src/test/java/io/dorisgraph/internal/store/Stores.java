package io.dorisgraph.internal.store;

import io.dorisgraph.internal.settings.StoreSettings;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;

/** Opens the embedded database in a folder. */
final class Stores {
  private Stores() {}

  static Store open(Path folder) {
    return Store.open(
        StoreSettings.of(new MapConfiguration(Map.of(StoreSettings.DATA, folder.toString()))));
  }
}
