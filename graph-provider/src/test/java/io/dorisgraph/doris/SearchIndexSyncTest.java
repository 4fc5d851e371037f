package io.dorisgraph.doris;

import static io.dorisgraph.DorisSearch.text;
import static io.dorisgraph.DorisSearch.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisSearch;
import io.dorisgraph.DorisServices;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.standin.sql.Quirk;
import io.dorisgraph.standin.sql.Refusal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Comparisons and repairs that are slow, fail, or meet a Doris that loses documents. */
class SearchIndexSyncTest extends WritingFixture {
  private static final String INSERT =
      "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) ";

  private final List<String> statements = new CopyOnWriteArrayList<>();

  @BeforeEach
  void fill() {
    init();
    open();
    DorisServices.createTextIndex("words", "body").on(g).iterate();
    DorisServices.createVectorIndex("near", "v", 2).metric("l2").on(g).iterate();
    commit(
        "g.addV().property(T.id, 'a').property('body', 'pump').property('v', [1, 0])"
            + ".addV().property(T.id, 'b').property('body', 'pump').property('v', [2, 0])");
  }

  @Test
  void aLargeWorldIsSearchedWhileItIsCompared() {
    enlarge();
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    atComparison(released::join);

    try {
      assertThat(found(text("pump gasket"))).containsExactly("b");
      await().until(() -> !statements.isEmpty());
      commit("g.V('b').property('body', 'drill')");
      assertThat(found(text("drill"))).containsExactly("b");
      assertThat(found(text("pump gasket"))).isEmpty();
      assertThat(statements).hasSize(1);
    } finally {
      released.complete(true);
    }

    await().pollInSameThread().until(() -> found(text("gasket")).contains("late"));
  }

  @Test
  void aComparisonThatHasFailedIsNotStartedAgainAtOnce() {
    enlarge();
    graph.close();
    graph =
        DorisGraph.open(
            new MapConfiguration(
                Map.of(
                    DorisGraph.EXECUTOR,
                    "sql",
                    DorisGraph.URL,
                    database.url(),
                    DorisGraph.CACHE_TTL_SECONDS,
                    0)));
    g = graph.traversal();
    atComparison(
        () -> {
          throw new Refusal(1105, "the scan has failed");
        });

    assertThatThrownBy(() -> found(text("pump"))).hasMessageContaining("the scan has failed");
    assertThatThrownBy(() -> found(text("pump"))).hasMessageContaining("the scan has failed");

    assertThat(statements).hasSize(1);
  }

  @Test
  void aRepairThatHasFailedIsNotTriedAgainAtOnce() {
    cluster.listener =
        sql -> {
          if (sql.startsWith("INSERT INTO graph_vector_")) {
            statements.add(sql);
            throw new Refusal(1105, "the write has failed");
          }
        };

    setA("{\"v\": [9, 0]}");
    assertThat(found(vector(List.of(0, 0)))).containsExactly("b", "a");
    setA("{\"v\": [0, 1]}");
    assertThat(found(vector(List.of(0, 0)))).containsExactly("a", "b");

    assertThat(statements).hasSize(1);
  }

  @Test
  void noVariantCrossesAJoinThatMayLoseIt() {
    cluster.quirks.add(Quirk.VARIANT_LOST_IN_OUTER_JOIN);
    DorisCluster.forgetProbes();
    try {
      open();
      setA("{\"v\": [9, 0]}");
      cluster.listener = statements::add;

      assertThat(found(vector(List.of(0, 0)))).containsExactly("b", "a");
      g.call("dorisgraph.index.rebuild").iterate();

      assertThat(statements)
          .filteredOn(sql -> sql.contains("LEFT JOIN graph_vector_"))
          .isNotEmpty()
          .noneMatch(sql -> sql.contains("entity_common c LEFT JOIN"));
      assertThat(database.execute("SELECT instance_id FROM " + vectors()))
          .containsExactlyInAnyOrder("a", "b");
    } finally {
      DorisCluster.forgetProbes();
    }
  }

  @Test
  void markersThatKeptTheirLabelMakeTheSearchExact() {
    // The stand-in keeps no markers. These rows too are seen by an approximate search alone.
    cluster.quirks.add(Quirk.ANN_KEEPS_OLD_ROWS);
    for (int i = 0; i < 8; i++) {
      database.execute(
          "INSERT INTO %s (world_id, instance_id, object_type_id, embedding) SELECT 'main', 'gone%s', 'gone', [0.0, 0.0]"
              .formatted(vectors(), i));
    }
    database.execute(
        "SELECT instance_id, l2_distance_approximate(embedding, [0.0, 0.0]) AS relevance FROM %s WHERE world_id = 'main' ORDER BY relevance LIMIT 1"
            .formatted(vectors()),
        "DELETE FROM " + vectors() + " WHERE object_type_id = 'gone'");
    cluster.listener = statements::add;

    assertThat(found(vector(List.of(0, 0)).limit(2))).containsExactly("a", "b");

    assertThat(statements).filteredOn(sql -> sql.contains("_approximate(")).hasSize(1);
    assertThat(statements).anyMatch(sql -> sql.contains("l2_distance(embedding"));
  }

  /** Another program adds over 10,000 vertices, and changes one. */
  private void enlarge() {
    database.execute(
        INSERT + "SELECT 'main', CONCAT(a.n, '-', b.n), 'filler', NULL FROM " + Samples.MANY_PAIRS,
        INSERT + "VALUES ('main', 'late', 'report', '{\"body\": \"gasket\"}')");
    setA("{\"body\": \"valve\"}");
  }

  /** Notes each statement that compares the whole world, and runs the action before it. */
  private void atComparison(Runnable action) {
    cluster.listener =
        sql -> {
          if (sql.startsWith("SELECT c.instance_id, ")
              && !sql.contains("instance_id IN (")
              && !sql.contains("commit_no >")) {
            statements.add(sql);
            action.run();
          }
        };
  }

  private void setA(String json) {
    database.execute(
        "UPDATE entity_common SET attributes = '" + json + "' WHERE instance_id = 'a'");
  }

  private String vectors() {
    return DorisVectors.of(store().tables(), store().indexes().all()).get(0).table();
  }

  private List<Object> found(DorisSearch search) {
    return search.on(g).select("element").id().toList();
  }
}
