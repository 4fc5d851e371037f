package io.dorisgraph.doris;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.layout.doris.DorisSchema;
import io.dorisgraph.standin.DorisServer;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What DorisGraph assumes of its own tables on Doris, in plain SQL. {@link CasesTest} has the rest.
 */
@Tag("server")
class TableAssumptionsTest {
  private static final String VERTEX =
      "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes, __DORIS_DELETE_SIGN__) SELECT 'w', id, 't', CAST(doc AS JSON), gone FROM (%s) r";
  private static final String EDGE =
      "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) SELECT 'w', 'e', 'a', 't', 'b', 't', 'r'";
  private static final String EVENT =
      "INSERT INTO entity_event (world_id, instance_id, event_id, object_type_id, event_type, event_time) SELECT 'w', 'a', '1', 't', 'CREATE', CAST('2031-07-01 00:00:00' AS DATETIME(6))";
  private static final String ONE =
      VERTEX.formatted("SELECT 'a' AS id, '{\"n\": 1}' AS doc, 0 AS gone");

  private final TestDatabase database = DorisServer.chosen().orElseThrow().newDatabase();

  @BeforeEach
  void createsTheTables() {
    database.execute(DorisSchema.createAll(TableOptions.DEFAULT).toArray(String[]::new));
  }

  @Test
  void aTransactionOverThreeTablesLandsWholeOrNotAtAll() {
    database.execute("BEGIN", ONE, EDGE, EVENT, "ROLLBACK");
    assertThat(counts()).containsExactly("0", "0", "0");

    database.execute("BEGIN WITH LABEL first_check", ONE, EDGE, EVENT, "COMMIT");
    assertThat(counts()).containsExactly("1", "1", "1");
    assertThat(database.execute("SELECT CAST(attributes['n'] AS BIGINT) FROM entity_common"))
        .containsExactly("1");

    database.execute(
        "BEGIN", VERTEX.formatted("SELECT 'a' AS id, '{}' AS doc, 1 AS gone"), "COMMIT");
    assertThat(counts()).containsExactly("0", "1", "1");
  }

  @Test
  void aVariantPassesThroughAUnionAWindowAndASortAndIntoACopy() {
    database.execute(
        ONE,
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) SELECT 'copy', r.id, 't', r.doc FROM (WITH s AS (SELECT instance_id AS id, attributes AS doc FROM entity_common) SELECT id, doc FROM s) r");

    assertThat(
            database.execute(
                "SELECT age, CAST(doc['n'] AS BIGINT) FROM (SELECT doc, ROW_NUMBER() OVER (ORDER BY world_id) AS age FROM (SELECT world_id, attributes AS doc FROM entity_common WHERE world_id = 'w' UNION ALL SELECT world_id, attributes FROM entity_common WHERE world_id = 'copy') u) w ORDER BY age"))
        .containsExactly("1 1", "2 1");
  }

  @Test
  void eventsCanBeDeletedByTheirCommitInAnyPartition() {
    database.execute(
        EVENT,
        "SET delete_without_partition = true",
        "DELETE FROM entity_event WHERE world_id = 'w' AND commit_no <= 1 AND before_commit_no IS NULL");

    assertThat(counts()).containsExactly("0", "0", "0");
  }

  @Test
  void aThousandRowsFitOneUnion() {
    database.execute(
        VERTEX.formatted(
            IntStream.range(0, 1_000)
                .mapToObj(i -> "SELECT 'v" + i + "' AS id, '{}' AS doc, 0 AS gone")
                .collect(joining(" UNION ALL "))));

    assertThat(counts()).first().isEqualTo("1000");
  }

  @Test
  void oneOfTwoConnectionsGetsALabel() throws SQLException {
    try (Connection first = database.connect()) {
      TestDatabase.execute(first, "BEGIN WITH LABEL contested", ONE);
      assertThatThrownBy(() -> database.execute("BEGIN WITH LABEL contested", EDGE, "COMMIT"))
          .hasMessageContaining("has already been used");
      TestDatabase.execute(first, "ROLLBACK");
    }
    database.execute("BEGIN WITH LABEL contested", EDGE, "COMMIT");

    assertThat(counts()).containsExactly("0", "1", "0");
  }

  @Test
  @Timeout(120)
  void aViewIsOutOfSyncAfterAWrite() {
    assumeReal();
    String inSync =
        "SELECT SyncWithBaseTables FROM mv_infos('database' = '"
            + database.name()
            + "') WHERE Name = 'degrees'";
    database.execute(
        EDGE,
        "CREATE MATERIALIZED VIEW degrees BUILD IMMEDIATE REFRESH COMPLETE ON MANUAL DISTRIBUTED BY HASH (source_id) BUCKETS 1 PROPERTIES ('replication_num' = '1')"
            + " AS SELECT source_id, COUNT(*) AS degree FROM entity_edge GROUP BY source_id");
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> database.execute(inSync), List.of("1")::equals);
    database.execute(EDGE.replace("'b'", "'c'"));

    assertThat(database.execute(inSync)).containsExactly("0");
  }

  private void assumeReal() {
    assumeTrue(
        !(database.server() instanceof StandIn),
        "DorisGraph sends no such statement, so the stand-in does not know it");
  }

  private List<String> counts() {
    return Stream.of("entity_common", "entity_edge", "entity_event")
        .map(table -> database.execute("SELECT COUNT(*) FROM " + table).get(0))
        .toList();
  }
}
