package io.dorisgraph.sqlg;

import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sqlg.LabelTables;
import io.dorisgraph.internal.sqlg.ReadOnlyDatabase;
import io.dorisgraph.internal.sqlg.RewritingDataSource;
import io.dorisgraph.internal.sqlg.SqlgTopology;
import io.dorisgraph.internal.sqlg.StatementRewriter;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.ConfigurationUtils;
import org.umlg.sqlg.structure.SqlgGraph;
import org.umlg.sqlg.structure.SqlgTransaction;

/**
 * Opens one world as a read-only graph of unmodified Sqlg. Sqlg sees a table for each label, and
 * each of its statements is given those tables as subqueries of the shared ones.
 */
public final class DorisSqlg {
  private DorisSqlg() {}

  /**
   * Opens the world with the labels and keys that its rows have now, which takes a read of them
   * all.
   *
   * @param configuration {@code dorisgraph.url} or {@code dorisgraph.data}, and {@code
   *     dorisgraph.world}
   */
  public static SqlgGraph open(Configuration configuration) {
    StoreSettings settings = StoreSettings.of(configuration);
    ReadOnlyDatabase database = ReadOnlyDatabase.open(settings);
    try {
      database.checkReadable(settings.world());
      LabelTables tables = LabelTables.discover(database, settings.world());
      Configuration sqlg = ConfigurationUtils.cloneConfiguration(configuration);
      sqlg.setProperty(
          SqlgGraph.JDBC_URL, settings.url() == null ? "jdbc:duckdb:" : settings.url().toString());
      // DuckDB streams one result at a time, and Sqlg has one connection for all of a traversal's.
      sqlg.setProperty(SqlgTransaction.QUERY_LAZY, settings.url() != null);
      SqlgGraph graph =
          new SqlgGraph(
              sqlg,
              new RewritingDataSource(
                  database, new StatementRewriter(tables, database, settings.world())));
      SqlgTopology.declare(tables, graph, database.engine().dialect());
      return graph;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }
}
