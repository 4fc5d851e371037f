package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Release;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A cluster's global variables change no answer. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("server")
class GlobalVariablesTest {
  private static final String AWKWARD = "a\\b\n'c";

  private final StandIn doris = new StandIn(2, null);
  private final TestDatabase database = doris.newDatabase();

  @BeforeAll
  void createTables() {
    Clusters.initialize(database.url());
  }

  @BeforeEach
  void reset() {
    doris.cluster.play(Release.V4_1);
    doris.cluster.globals.clear();
    doris.cluster.missingVariables.clear();
  }

  @AfterAll
  void stop() throws SQLException {
    doris.close();
  }

  @Test
  void answersAreWholeAndTextsExact() {
    doris.cluster.globals.putAll(
        Map.of(
            "sql_mode", "NO_BACKSLASH_ESCAPES",
            "sql_select_limit", "2",
            "default_order_by_limit", "1"));
    try (DorisGraph graph = DorisGraph.open(Clusters.settings(database.url()))) {
      List.of(AWKWARD, "b", "c").forEach(id -> graph.addVertex(T.id, id, "name", id));
      graph.tx().commit();
      GraphTraversalSource g = graph.traversal();

      assertThat(g.V().order().by(T.id).id().toList()).containsExactly(AWKWARD, "b", "c");
      assertThat(g.V().has("name", AWKWARD).values("name").toList()).containsExactly(AWKWARD);
    }
    assertThat(database.execute("SELECT instance_id FROM entity_common")).hasSize(2);
    assertThat(database.execute("SELECT instance_id FROM entity_common ORDER BY 1")).hasSize(1);
  }

  @Test
  void everyFrontEndHasThePinsAndTheUrlHasTheLastWord() throws SQLException {
    doris.cluster.globals.putAll(
        Map.of(
            "enable_strict_cast", "true",
            "enable_insert_strict", "false",
            "enable_unique_key_partial_update", "true",
            "group_commit", "async_mode",
            "skip_delete_sign", "true",
            "time_zone", "Asia/Shanghai",
            "experimental_enable_nereids_planner", "false"));
    String url = database.url() + "&sessionVariables=insert_timeout=7";
    try (DorisGraph graph = DorisGraph.open(Clusters.settings(url));
        Connection first = Clusters.engine(graph).pool().getConnection();
        Connection second = Clusters.engine(graph).pool().getConnection()) {
      String badCast = "SELECT CAST('x' AS BIGINT)";
      assertThatThrownBy(() -> database.execute(badCast)).hasMessageContaining("'x'");
      assertThat(TestDatabase.execute(first, badCast)).containsExactly("null");
      assertThat(first.getMetaData().getURL()).isNotEqualTo(second.getMetaData().getURL());
      for (Connection connection : List.of(first, second)) {
        assertThat(TestDatabase.execute(connection, "SHOW VARIABLES"))
            .contains(
                "enable_strict_cast false",
                "enable_insert_strict true",
                "insert_max_filter_ratio 0.0",
                "enable_unique_key_partial_update false",
                "group_commit off_mode",
                "skip_delete_sign false",
                "time_zone +00:00",
                "experimental_enable_nereids_planner true",
                "enable_sql_cache false",
                "enable_strong_consistency_read true",
                "runtime_filter_type 8",
                "insert_timeout 7");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void aVariableThatTheServerLacksIsLeftOut(Release release) {
    doris.cluster.play(release);
    doris.cluster.missingVariables.addAll(
        List.of("enable_cte_materialize", "delete_without_partition", "session_context"));

    try (DorisGraph graph = DorisGraph.open(Clusters.settings(database.url()))) {
      assertThat(graph.traversal().E().count().next()).isZero();
    }
  }

  @Test
  void aMisspelledVariableInTheUrlIsNamed() {
    String url = database.url() + "&sessionVariables=insert_timeot=7";

    assertThatThrownBy(() -> DorisGraph.open(Clusters.settings(url)))
        .hasMessageContaining("a session variable in the URL is misspelled");
  }
}
