package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisSearch;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.standin.DorisServer;
import io.dorisgraph.standin.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only a server has: tables that others made, and several processes at once. */
@Tag("server")
class ClusterTest {
  private static final String TAIL =
      " DISTRIBUTED BY HASH (%s) BUCKETS 1 PROPERTIES (\"replication_num\" = \"1\")";

  private final TestDatabase database = DorisServer.chosen().orElseThrow().newDatabase();
  private final Configuration settings =
      new MapConfiguration(Map.of(DorisGraph.EXECUTOR, "sql", DorisGraph.URL, database.url()));

  @Test
  void opensReferenceTablesReadOnlyUntilTheyAreInitialized() {
    createReferenceTables(database, "UNIQUE");
    try (DorisGraph graph = DorisGraph.open(settings)) {
      GraphTraversalSource g = graph.traversal().with("world", "prod");
      assertThat(g.V().has("salary", P.gt(80_000)).out("knows").elementMap().toList())
          .containsExactly(Map.of(T.id, "gone", T.label, "person"));
      assertThat(g.V().valueMap().toList())
          .containsExactly(
              Map.of(
                  "salary", List.of(90_000), "remote", List.of(DorisServer.isDoris3() ? 1 : true)));
      assertThatThrownBy(() -> g.addV().iterate())
          .hasMessageStartingWith("READ_ONLY")
          .hasMessageContaining("dorisgraph init");
    }
    assertThat(
            database.execute(
                "SELECT COUNT(*) FROM information_schema.columns WHERE column_name = 'commit_no' AND table_schema = '"
                    + database.name()
                    + "'"))
        .containsExactly("0");

    assertThat(init().statements())
        .anyMatch(statement -> statement.startsWith("ALTER TABLE entity_edge"));
    assertThat(init().statements()).isEmpty();
    try (DorisGraph graph = DorisGraph.open(settings)) {
      GraphTraversalSource g = graph.traversal().with("world", "prod");
      assertThatThrownBy(() -> g.addV().property(T.id, "x".repeat(65)).iterate())
          .hasMessageStartingWith("LIMIT_EXCEEDED")
          .hasMessageContaining("entity_common.instance_id holds 64");
      g.V("ada").property("salary", 95_000L).outE().drop().iterate();
      g.V("ada").addE("likes").to(__.V("ada")).property(T.id, "e").iterate();
      graph.tx().commit();
    }
    assertThat(
            database.execute(
                "SELECT CAST(attributes['salary'] AS INT), search_text, version FROM entity_common"))
        .containsExactly("95000 keep me 2");
    assertThat(database.execute("SELECT edge_id, relation_type FROM entity_edge"))
        .containsExactly("e likes");
    assertThatThrownBy(
            () -> Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, Writers.EXCLUSIVE))
        .hasMessageContaining("must stay shared");
  }

  @Test
  void searchesTextsThatHaveNoInvertedIndex() {
    createReferenceTables(database, "UNIQUE");
    database.execute(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, search_text) VALUES ('prod', 'bob', 'person', 'Keep, keep 液压泵'), ('prod', 'cy', 'person', 'housekeeper')");
    try (DorisGraph graph = DorisGraph.open(settings)) {
      GraphTraversalSource g = graph.traversal().with("world", "prod");

      assertThat(DorisSearch.text("KEEP (me").on(g).select("element").id().toList())
          .containsExactly("ada", "bob");
      assertThat(g.V().has("~text", "压泵").id().toList()).containsExactly("bob");
      assertThat(g.V().has("~text.phrase", "me keep").toList()).isEmpty();
    }
  }

  @Test
  void anInitThatWasKilledAfterAnyStatementCanBeRunAgain() {
    createReferenceTables(database, "UNIQUE");
    List<String> all = init().statements();
    for (int done = 1; done <= all.size(); done++) {
      TestDatabase other = database.server().newDatabase();
      Configuration at =
          new MapConfiguration(
              Map.of(
                  DorisGraph.EXECUTOR,
                  "sql",
                  DorisGraph.URL,
                  other.url(),
                  DorisGraph.WORLD,
                  "prod"));
      createReferenceTables(other, "UNIQUE");
      other.execute(all.subList(0, done).toArray(String[]::new));

      assertThat(Setup.run(StoreSettings.of(at), TableOptions.DEFAULT, null).statements())
          .isEqualTo(all.subList(done, all.size()));
      try (DorisGraph graph = DorisGraph.open(at)) {
        graph.traversal().V("ada").property("seen", true).iterate();
        graph.tx().commit();
        assertThat(graph.traversal().V().has("seen").values("salary").toList())
            .containsExactly(90_000);
      }
    }
  }

  @Test
  void refusesToAdoptTablesWhoseRowsCannotBeReplaced() {
    createReferenceTables(database, "DUPLICATE");

    assertThatThrownBy(this::init)
        .hasMessageStartingWith("READ_ONLY: entity_common has no UNIQUE KEY");
  }

  @Test
  void saysThatThereAreNoTablesYet() {
    assertThatThrownBy(() -> DorisGraph.open(settings))
        .hasMessageContaining("has no table entity_common")
        .hasMessageContaining("dorisgraph init");
  }

  @ParameterizedTest
  @EnumSource(Writers.class)
  void seesWhatAnotherProcessHasCommittedNewKindsIncluded(Writers writers) {
    Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, writers);
    try (DorisGraph ours = DorisGraph.open(settings);
        DorisGraph theirs = DorisGraph.open(settings)) {
      theirs.addVertex(T.id, "a", "n", 1);
      theirs.tx().commit();
      assertThat(ours.traversal().V().has("n", 1).id().toList()).containsExactly("a");
      assertThat(ours.traversal().with("pushdown", false).V("a").values("n").toList())
          .containsExactly(1);

      theirs.traversal().V("a").property(VertexProperty.Cardinality.list, "n", 2.5f).iterate();
      theirs.tx().commit();
      assertThat(ours.traversal().V().has("n", 2.5).id().toList()).containsExactly("a");
      assertThat(ours.traversal().with("pushdown", false).V("a").values("n").toList())
          .containsExactly(1, 2.5f);
    }
  }

  @Test
  void losesNoUpdateBetweenProcesses() {
    init();
    try (DorisGraph first = DorisGraph.open(settings);
        DorisGraph second = DorisGraph.open(settings)) {
      first.addVertex(T.id, "a", "count", 0);
      first.tx().commit();
      Stream.of(first, second)
          .map(
              graph ->
                  CompletableFuture.runAsync(() -> addSix(graph), task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);

      assertThat(second.traversal().V("a").values("count").next()).isEqualTo(12);
    }
    assertThat(database.execute("SELECT COUNT(*), MAX(commit_no) FROM graph_commit"))
        .containsExactly("13 13");
  }

  private static void addSix(DorisGraph graph) {
    for (int done = 0; done < 6; ) {
      Vertex a = graph.vertices("a").next();
      a.property("count", a.<Integer>value("count") + 1);
      Throwable failure = catchThrowable(graph.tx()::commit);
      if (failure == null) {
        done++;
      } else {
        assertThat(failure).hasMessageStartingWith("WRITE_CONFLICT");
      }
    }
  }

  private Setup.Outcome init() {
    return Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, null);
  }

  private static void createReferenceTables(TestDatabase database, String model) {
    database.execute(
        "CREATE TABLE entity_common (world_id VARCHAR(64) NOT NULL, instance_id VARCHAR(64) NOT NULL, object_type_id VARCHAR(64), attributes VARIANT, status VARCHAR(16), version BIGINT DEFAULT '1', search_text STRING) "
            + model
            + " KEY (world_id, instance_id)"
            + TAIL.formatted("instance_id"),
        "CREATE TABLE entity_edge (world_id VARCHAR(64) NOT NULL, edge_id VARCHAR(64) NOT NULL, source_id VARCHAR(64), source_type VARCHAR(64), target_id VARCHAR(64), target_type VARCHAR(64), relation_type VARCHAR(64), properties VARIANT) "
            + model
            + " KEY (world_id, edge_id)"
            + TAIL.formatted("edge_id"),
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes, search_text) VALUES ('prod', 'ada', 'person', '{\"salary\": 90000, \"remote\": true}', 'keep me')",
        "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('prod', 'e', 'ada', 'person', 'gone', 'person', 'knows')");
  }
}
