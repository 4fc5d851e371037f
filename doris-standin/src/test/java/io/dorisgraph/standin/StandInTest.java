package io.dorisgraph.standin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stand-in must lose what Doris loses and refuse what it refuses, or it would hide faults. */
class StandInTest {
  private final StandIn doris = new StandIn(1, null);
  private final TestDatabase database = doris.newDatabase();

  @BeforeEach
  void createTable() {
    database.execute(
        "CREATE TABLE t (id VARCHAR(3) NOT NULL, v VARIANT NULL) UNIQUE KEY (id) DISTRIBUTED BY HASH (id) BUCKETS 1 PROPERTIES ('replication_num' = '1')");
  }

  @AfterEach
  void stop() throws SQLException {
    doris.close();
  }

  @Test
  void losesWhatAVariantLoses() {
    database.execute(
        "INSERT INTO t (id, v) VALUES ('a', '{\"z\": true, \"one\": 1.0, \"sum\": 0.30000000000000004, \"none\": null, \"empty\": [], \"a.b\": \"7\", \"n\": 2}'), ('b', '{\"n\": 1.7}')");

    assertThat(database.execute("SELECT v FROM t WHERE id = 'a'"))
        .containsExactly("{\"a\":{\"b\":\"7\"},\"n\":2,\"one\":1,\"sum\":0.3,\"z\":1}");
    assertThat(
            database.execute(
                "SELECT CAST(v['n'] AS BIGINT), JSON_TYPE(CAST(v['n'] AS JSON), '$'), CAST(v['a.b'] AS BIGINT) FROM t ORDER BY id"))
        .containsExactly("2 double 7", "1 double null");
  }

  @Test
  void cutsALongIdAndReplacesTheWholeRow() {
    database.execute(
        "INSERT INTO t (id, v) VALUES ('abcd', '{\"n\": 1}')",
        "INSERT INTO t (id) VALUES ('abce')");

    assertThat(database.execute("SELECT id, v FROM t")).containsExactly("abc null");
  }

  @Test
  void deletesWithATransactionsCommitAndNeverAfterItsInsert() throws SQLException {
    database.execute("INSERT INTO t (id) VALUES ('a')");
    try (Connection connection = database.connect()) {
      TestDatabase.execute(
          connection, "BEGIN", "DELETE FROM t WHERE id = 'a'", "INSERT INTO t (id) SELECT 'b'");
      assertThatThrownBy(() -> TestDatabase.execute(connection, "DELETE FROM t WHERE id = 'b'"))
          .hasMessageContaining("there is a insert operation");
      assertThat(database.execute("SELECT id FROM t")).containsExactly("a");

      assertThat(TestDatabase.execute(connection, "COMMIT", "SELECT id FROM t"))
          .containsExactly("b");
    }
  }

  @Test
  void showsATransactionNoneOfItsOwnWritesAndKeepsThemAfterAFailure() throws SQLException {
    try (Connection connection = database.connect()) {
      TestDatabase.execute(
          connection,
          "BEGIN",
          "INSERT INTO t (id) SELECT 'a'",
          "INSERT INTO t (id) SELECT CONCAT(id, '2') FROM t");
      assertThatThrownBy(() -> TestDatabase.execute(connection, "SELECT id FROM t"))
          .hasMessageContaining("in a transaction");
      assertThatThrownBy(() -> TestDatabase.execute(connection, "INSERT INTO t (id) VALUES ('b')"))
          .hasMessageContaining("at the same time");

      assertThat(TestDatabase.execute(connection, "COMMIT", "SELECT id FROM t"))
          .containsExactly("a");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id::INT FROM t                                                                # syntax error
          SELECT v ->> 'n' FROM t                                                              # syntax error
          SELECT id FROM t OFFSET 1                                                            # syntax error
          SELECT key FROM t                                                                    # syntax error
          SELECT json_extract(v, '$') FROM t                                                   # Can not found function
          SELECT id FROM (SELECT id FROM t)                                                    # must have its own alias
          SELECT COUNT(*) FROM t GROUP BY v                                                    # variant type is not supported
          SELECT MIN(v) FROM t                                                                 # variant type is not supported
          INSERT INTO t (id) VALUES ('x'), ('x')                                               # the same key twice
          CREATE TABLE u (a BIGINT, b BIGINT) UNIQUE KEY (b) DISTRIBUTED BY HASH (b) BUCKETS 1 # ordered prefix
          CREATE TABLE u (a BIGINT, b BIGINT) UNIQUE KEY (a) DISTRIBUTED BY HASH (b) BUCKETS 1 # not key column
          CREATE TABLE u (a BIGINT) DISTRIBUTED BY HASH (a) BUCKETS 1                          # available backends
          """)
  void refusesWhatDorisRefuses(String sql, String message) {
    database.execute("INSERT INTO t (id, v) VALUES ('a', '{\"n\": 1}')");

    assertThatThrownBy(() -> database.execute(sql)).hasMessageContaining(message);
  }
}
