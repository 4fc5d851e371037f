package io.dorisgraph.adapters;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.testservers.LocalPostgres;
import io.dorisgraph.testservers.Server;
import io.dorisgraph.testservers.Servers;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** Plain SQL on the tests' PostgreSQL. */
final class PostgresSql {
  private PostgresSql() {}

  /** Gives the rows, with spaces between their values. */
  @CanIgnoreReturnValue
  static List<String> run(String database, String sql) {
    try (Connection connection =
        DriverManager.getConnection(
            LocalPostgres.url(Servers.postgres(), database), Server.USER, Server.PASSWORD)) {
      return TestDatabase.execute(connection, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  static String newDatabase() {
    String name = Settings.unique();
    LocalPostgres.createDatabase(Servers.postgres(), name);
    return name;
  }

  /** The processes that hold the commit lock in that database, or wait for one. */
  static List<String> turns(String database, boolean held) {
    return run(
        database,
        "SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND datname = current_database() AND granted = "
            + held);
  }
}
