package io.dorisgraph.internal.layout;

import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.sql.connection.DataFolder;
import io.dorisgraph.internal.sql.connection.Engine;
import java.util.List;

/**
 * Makes the embedded tables that a folder lacks. Wherever that is cut short, it can be run again.
 */
final class DuckDbSchema {
  private DuckDbSchema() {}

  static Format prepare(DataFolder folder) {
    Engine engine = folder.engine();
    engine.executeAtomically(List.of(SqlFiles.read("duckdb-tables.sql")));
    Format format = Format.read(engine);
    if (!format.isPresent()) {
      format = Format.fresh(Writers.EXCLUSIVE, TableOptions.DEFAULT);
      try (DuckDbScript script = new DuckDbScript(folder)) {
        script.insert(format.asBatch());
        script.run();
      }
    }
    engine.execute(SqlFiles.read("duckdb-stages.sql"));
    DuckDbIndexes.ensure(engine);
    return format;
  }
}
