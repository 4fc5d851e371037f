package io.dorisgraph.internal.sql.connection.duckdb;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.connection.Failures;
import io.dorisgraph.internal.sql.dialect.DuckDbDialect;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A database file, and the SQL that opens and copies it. */
record DuckDbFile(Path path) {
  private static final DuckDbDialect DIALECT = new DuckDbDialect();

  /** Small row groups let a hop skip most of the edges, which are loaded in order of source. */
  String attach(String name) {
    return "ATTACH %s AS %s (ROW_GROUP_SIZE 8192, STORAGE_VERSION 'v2.0.0')"
        .formatted(DIALECT.textLiteral(path.toString()), name);
  }

  /**
   * Copies an attached database into this file, as one transaction sees it, and amends the copy.
   */
  List<String> fillFrom(String source, String name, String... amendments) {
    return ImmutableList.<String>builder()
        .add(attach(name), "BEGIN", "COPY FROM DATABASE " + source + " TO " + name, "COMMIT")
        .add(amendments)
        // Closing would leave the rows in the log, without a word, if they did not fit on the disk.
        .add("CHECKPOINT " + name, "DETACH " + name)
        .build();
  }

  /**
   * Attaches the file in a way that changes no byte, and refuses it if a later release wrote it.
   *
   * @return whether it has our tables
   */
  boolean inspect(Statement statement, String name, int newestFormat) throws SQLException {
    try {
      statement.execute(
          "ATTACH %s AS %s (TYPE duckdb, READ_ONLY)"
              .formatted(DIALECT.textLiteral(path.toString()), name));
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).contains("newer version of DuckDB")) {
        throw new DorisGraphException(
            ErrorCode.FORMAT_TOO_NEW,
            "a later release has written " + path + "; upgrade DorisGraph",
            e);
      }
      throw e;
    }
    long version;
    // Asking duckdb_tables() first would take a fifth of the time that opening a folder does.
    // The query has a statement of its own, because the driver closes one that fails.
    try (Statement query = statement.getConnection().createStatement();
        ResultSet rows = query.executeQuery("SELECT max(version) FROM " + name + ".graph_format")) {
      version = rows.next() ? rows.getLong(1) : 0;
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).startsWith("Catalog Error")) {
        return false;
      }
      throw e;
    }
    if (version > newestFormat) {
      throw Failures.formatTooNew(version, newestFormat);
    }
    return true;
  }

  /** Removes the file and its log, as far as it can. */
  void delete() {
    path.toFile().delete();
    Path.of(path + ".wal").toFile().delete();
  }
}
