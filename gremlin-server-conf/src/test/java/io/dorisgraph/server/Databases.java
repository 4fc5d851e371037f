package io.dorisgraph.server;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.StandIn;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;

/** Empty databases on either engine. */
public final class Databases implements AutoCloseable {
  public enum Engine {
    DUCKDB,
    STAND_IN
  }

  private StandIn doris;

  public StandIn doris() {
    if (doris == null) {
      doris = new StandIn(1, null);
    }
    return doris;
  }

  DorisGraph open(Engine engine, Path folder) {
    return DorisGraph.open(new MapConfiguration(create(engine, folder, null)));
  }

  /** For a test that counts statements, among which would be those that build the graph index. */
  DorisGraph openWithoutIndex(Engine engine, Path folder) {
    Map<String, String> settings = new HashMap<>(create(engine, folder, null));
    settings.put(DorisGraph.EXECUTOR, "sql");
    return DorisGraph.open(new MapConfiguration(settings));
  }

  /** Gives the settings of a new one. Takes who writes, or null for the engine's default. */
  public Map<String, String> create(Engine engine, Path folder, Writers writers) {
    Map<String, String> settings =
        engine == Engine.DUCKDB
            ? Map.of(DorisGraph.DATA, folder.resolve("data").toString())
            : Map.of(DorisGraph.URL, doris().newDatabase().url());
    if (engine == Engine.STAND_IN || writers != null) {
      Setup.run(
          StoreSettings.of(new MapConfiguration(settings)), new TableOptions(2, 1, ""), writers);
    }
    return settings;
  }

  /** The rows of a query whose one column is text. */
  public static List<String> texts(DorisGraph graph, String sql) {
    Column column = new Column("text", SqlType.TEXT);
    return Database.of(graph)
        .store()
        .tables()
        .engine()
        .query(sql, List.of(column))
        .toList()
        .stream()
        .map(row -> (String) row.get(column))
        .toList();
  }

  @Override
  public void close() throws SQLException {
    if (doris != null) {
      doris.close();
    }
  }
}
