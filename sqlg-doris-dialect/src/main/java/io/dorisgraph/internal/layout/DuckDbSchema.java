package io.dorisgraph.internal.layout;

import io.dorisgraph.internal.engine.DataFolder;
import io.dorisgraph.internal.engine.Engine;
import io.dorisgraph.internal.plan.Column;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.row.Writers;
import java.util.List;

/** Makes the embedded tables on first use. */
final class DuckDbSchema {
  private static final Column COUNT = new Column("count", SqlType.INTEGER);

  private DuckDbSchema() {}

  static Format prepare(DataFolder folder) {
    Engine engine = folder.engine();
    if (engine
            .query(
                "SELECT count(*) FROM duckdb_tables() WHERE table_name = 'graph_format'",
                List.of(COUNT))
            .toList()
            .get(0)
            .integer(COUNT)
        == 0) {
      try (DuckDbScript script = new DuckDbScript(folder)) {
        script.add(SqlFiles.read("duckdb-tables.sql"));
        script.insert(Format.fresh(Writers.EXCLUSIVE, TableOptions.DEFAULT).asBatch());
        script.run();
      }
    }
    Format format = Format.read(engine);
    engine.execute(SqlFiles.read("duckdb-stages.sql"));
    DuckDbIndexes.ensure(engine);
    return format;
  }
}
