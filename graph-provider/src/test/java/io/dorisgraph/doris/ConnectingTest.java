package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Lists;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisSearch;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("server")
class ConnectingTest {
  private static final String SECRET = "s3cr&t@word";

  private final StandIn doris = new StandIn(1, null);
  private final TestDatabase database = doris.newDatabase();

  @BeforeEach
  void createTables() {
    Setup.run(StoreSettings.of(settings(database.url(), "")), TableOptions.DEFAULT, null);
    doris.cluster.users.put("reader", new Cluster.User("reader", SECRET, Set.of("SELECT")));
    doris.cluster.users.put("writer", new Cluster.User("writer", SECRET, Set.of("SELECT", "LOAD")));
    doris.cluster.users.put("nobody", new Cluster.User("nobody", SECRET, Set.of()));
  }

  @AfterEach
  void stop() throws SQLException {
    doris.close();
  }

  @Test
  void namesWhatIsWrongInOneLineWithoutThePassword() {
    String url = database.url();
    refused(url + "&user=reader", SECRET + "x", "refused the user 'reader'");
    refused(url + "&user=nobody", SECRET, "no privilege on the database");
    refused(url.replace(database.name(), "other") + "&user=reader", SECRET, "no database 'other'");
    refused(url + "&password=" + SECRET, "", "a password does not belong in the URL");
    refused(
        url.replace("//", "//reader:" + SECRET + "@"), "", "a password does not belong in the URL");
    refused("jdbc:mysql://127.0.0.1/db", SECRET, "write the URL as jdbc:doris://");
    refused(url + "&user=reader&sslMode=REQUIRED", SECRET, "SSL");

    doris.cluster.versionComment = "MySQL Community Server - GPL";
    refused(url + "&user=reader", SECRET, "is not Apache Doris");
    doris.cluster.versionComment = "Doris version doris-2.0.15-rc01";
    refused(url + "&user=reader", SECRET, "Doris 2.0.15 has no VARIANT type");
    doris.frontEnds.get(0).close();
    refused(url + "&user=reader", SECRET, "cannot connect to 127.0.0.1");
  }

  @Test
  void namesAMissingPrivilege() {
    try (DorisGraph graph = DorisGraph.open(settings(database.url() + "&user=reader", SECRET))) {
      assertThat(graph.traversal().V().count().next()).isZero();
      graph.addVertex();
      assertThatThrownBy(graph.tx()::commit)
          .hasMessageStartingWith("FORBIDDEN")
          .hasMessageContaining("LOAD command denied");
      assertThatThrownBy(() -> commitMany(graph))
          .hasMessageStartingWith("FORBIDDEN")
          .hasMessageContaining("LOAD_PRIV")
          .hasMessageNotContaining(SECRET);
    }
  }

  @Test
  void takesThePasswordFromAFileForSqlAndForLoads(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("password"), SECRET + "\n");
    try (DorisGraph graph =
        DorisGraph.open(
            new MapConfiguration(
                Map.of(
                    DorisGraph.URL,
                    database.url() + "&user=writer",
                    DorisGraph.PASSWORD_FILE,
                    file.toString())))) {
      commitMany(graph);

      assertThat(graph.traversal().V().values("n").sum().next()).isEqualTo(1_100L);
      assertThat(doris.cluster.loads).hasPositiveValue();
    }
  }

  @Test
  void fallsBackWhereAnOlderDorisLacksSomething() {
    database.execute(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) VALUES ('main', 'a', 't', '{\"n\": 2}'), ('main', 'b', 't', '{\"n\": 1}')");
    doris.cluster.versionComment = "Doris version doris-2.1.11-rc01";
    doris.cluster.missingFunctions.addAll(List.of("ASSERT_TRUE", "VARIANT_TYPE"));

    try (DorisGraph graph = DorisGraph.open(settings(database.url(), ""))) {
      assertThat(graph.traversal().V().order().by("n").id().toList()).containsExactly("b", "a");
      assertThatThrownBy(graph::addVertex)
          .hasMessageStartingWith("READ_ONLY: Doris 2.1.11 cannot be relied on");
    }
  }

  @Test
  void searchesAnOlderDorisWithoutItsRankingOrItsVectorIndex() {
    List<Integer> zeros = Collections.nCopies(767, 0);
    List<Integer> far = Lists.asList(9, zeros.toArray(Integer[]::new));
    List<Integer> near = Lists.asList(1, zeros.toArray(Integer[]::new));
    database.execute(
        "ALTER TABLE entity_common ADD COLUMN (embedding_768 ARRAY<FLOAT> NULL)",
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, search_text, embedding_768) VALUES ('main', 'a', 't', 'pump', %s), ('main', 'b', 't', 'pump leak', %s)"
            .formatted(near, far));
    doris.cluster.versionComment = "Doris version doris-3.0.8-rc01";
    doris.cluster.missingFunctions.addAll(List.of("SCORE", "L2_DISTANCE_APPROXIMATE"));

    try (DorisGraph graph = DorisGraph.open(settings(database.url(), ""))) {
      for (DorisSearch search :
          List.of(DorisSearch.text("leak pump"), DorisSearch.vector(far).metric("l2"))) {
        assertThat(search.on(graph.traversal()).select("element").id().toList())
            .containsExactly("b", "a");
      }
    }
  }

  private static void commitMany(DorisGraph graph) {
    IntStream.range(0, 1_100).forEach(i -> graph.addVertex("n", 1L));
    graph.tx().commit();
  }

  private static void refused(String url, String password, String cause) {
    assertThat(catchThrowable(() -> DorisGraph.open(settings(url, password)).close()).getMessage())
        .contains(cause)
        .doesNotContain(SECRET)
        .hasLineCount(1);
  }

  private static Configuration settings(String url, String password) {
    return new MapConfiguration(Map.of(DorisGraph.URL, url, DorisGraph.PASSWORD, password));
  }
}
