package io.dorisgraph.internal.sql.connection.duckdb;

import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Failures;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Attaches the embedded database again when DuckDB has given it up, as it does after a checkpoint
 * that found the disk full. Its log has every commit, and staged rows are elsewhere, so nothing is
 * lost.
 */
final class DuckDbRecovery implements Engine.Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(DuckDbRecovery.class);

  private final Connection anchor;
  private final DuckDbFile file;
  private volatile long count;

  DuckDbRecovery(Connection anchor, DuckDbFile file) {
    this.anchor = anchor;
    this.file = file;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public synchronized void run(Runnable endResults) {
    try {
      execute("SELECT count(*) FROM graph.graph_format");
    } catch (SQLException unwell) {
      LOG.warn("The database is being opened again: {}", Failures.firstLine(unwell));
      try {
        endResults.run();
        execute("DETACH DATABASE IF EXISTS graph");
        execute(file.attach("graph"));
        count++;
      } catch (SQLException e) {
        LOG.warn("It could not be, and the next request will try again: {}", Failures.firstLine(e));
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = anchor.createStatement()) {
      statement.execute(sql);
    }
  }
}
