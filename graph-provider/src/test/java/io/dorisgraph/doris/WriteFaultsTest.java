package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Cluster.Mishap;
import io.dorisgraph.standin.sql.Refusal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits and loads while the stand-in misbehaves, as Doris is documented to. */
@Tag("server")
class WriteFaultsTest {
  private final StandIn doris = new StandIn(2, null);
  private final TestDatabase database = doris.newDatabase();
  private final Configuration settings =
      new MapConfiguration(Map.of(DorisGraph.EXECUTOR, "sql", DorisGraph.URL, database.url()));
  private DorisGraph graph;

  @BeforeEach
  void open() {
    Setup.run(StoreSettings.of(settings), TableOptions.DEFAULT, null);
    graph = DorisGraph.open(settings);
    doris.cluster.transactions.set(0);
  }

  @AfterEach
  void close() throws SQLException {
    graph.close();
    doris.close();
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_NONE,
      names = {"LOAD.*", "REFRESH.*"})
  void commitsOnceAndThenReadsIt(Mishap mishap) {
    doris.cluster.mishaps.add(mishap);
    addVertices(graph, "a", 1);

    assertThat(doris.cluster.mishaps).isEmpty();
    assertThat(graph.traversal().V().id().toList()).containsExactly("a0");
    assertThat(doris.cluster.transactions).hasValue(1);
    assertThat(database.execute("SELECT COUNT(*) FROM entity_event")).containsExactly("1");
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "LOAD_BACK_END_DIES",
        "LOAD_REPLY_LOST",
        "LOAD_PUBLISH_TIMEOUT",
        "TOO_MANY_VERSIONS",
        "COMMIT_REPLY_LOST"
      })
  void loadsOnceAndLeavesNothingStaged(Mishap mishap) {
    doris.cluster.mishaps.add(mishap);
    try (BulkLoad load = store().newLoad("main")) {
      IntStream.range(0, 1_500).forEach(i -> load.addVertex("v" + i, "n", Attributes.NONE, i));
      load.addEdge("e", "to", "v0", "v1", Attributes.NONE, 0);
      load.publish((origin, field) -> "");
    }

    assertThat(doris.cluster.mishaps).isEmpty();
    assertThat(doris.cluster.loads).hasValue(1);
    assertThat(graph.traversal().V().count().next()).isEqualTo(1_500);
    assertThat(graph.traversal().V("v0").out().label().toList()).containsExactly("n");
    assertThat(database.execute("SELECT COUNT(*) FROM staged_vertex")).containsExactly("0");
  }

  @Test
  void onlyCommitItselfCanSayThatTheRowsComeLater() {
    doris.cluster.listener =
        sql -> {
          if (sql.startsWith("INSERT INTO entity_common")) {
            throw new Refusal("cannot insert 'data will be visible later'");
          }
        };

    assertThatThrownBy(() -> addVertices(graph, "a", 1)).hasMessageStartingWith("ENGINE_ERROR");
    assertThat(doris.cluster.transactions).hasValue(0);
  }

  @Test
  void checksAgainWhenAnotherProcessTakesItsNumber() {
    try (DorisGraph rival = DorisGraph.open(settings)) {
      doris.cluster.atBegin.add(() -> addVertices(rival, "theirs", 1));
      addVertices(graph, "ours", 1);
      doris.cluster.atBegin.add(() -> addVertices(rival, "same", 1));

      assertThatThrownBy(() -> addVertices(graph, "same", 1))
          .hasMessageStartingWith("DUPLICATE_KEY");
    }
    assertThat(
            database.execute("SELECT instance_id, commit_no FROM entity_common ORDER BY commit_no"))
        .containsExactly("theirs0 1", "ours0 2", "same0 3");
  }

  @Test
  void writesNoNumberTwiceThoughItsLabelHasBeenEvicted() {
    try (DorisGraph rival = DorisGraph.open(settings)) {
      doris.cluster.atBegin.add(
          () -> {
            addVertices(rival, "theirs", 1);
            doris.cluster.database(database.name()).evictLabels();
          });
      addVertices(graph, "ours", 1);
    }
    assertThat(
            database.execute("SELECT instance_id, commit_no FROM entity_common ORDER BY commit_no"))
        .containsExactly("theirs0 1", "ours0 2");
  }

  @Test
  void doesNotTakeARivalsCommitForItsOwnLostOne() {
    try (DorisGraph rival = DorisGraph.open(settings)) {
      doris.cluster.mishaps.add(Mishap.COMMIT_LOST);
      doris.cluster.atBegin.addAll(List.of(() -> {}, () -> addVertices(rival, "theirs", 1)));
      addVertices(graph, "ours", 1);
    }
    assertThat(
            database.execute("SELECT instance_id, commit_no FROM entity_common ORDER BY commit_no"))
        .containsExactly("theirs0 1", "ours0 2");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void goesOnWhenAFrontEndGoesAwayMidCommit(int frontEnd) {
    addVertices(graph, "before", 1);
    doris.cluster.atBegin.add(doris.frontEnds.get(frontEnd)::close);
    IntStream.range(0, 4).forEach(i -> addVertices(graph, "after" + i, 1));

    assertThat(graph.traversal().V().count().next()).isEqualTo(5);
    assertThat(doris.cluster.transactions).hasValue(5);
  }

  @Test
  void commitsAThousandElementsInAHandfulOfStatements() {
    Vertex last = graph.addVertex();
    for (int i = 0; i < 499; i++) {
      last = last.addEdge("next", graph.addVertex("i", i)).inVertex();
    }
    long before = store().statementCount();
    graph.tx().commit();

    // Three reads to check, five inserts within BEGIN and COMMIT, two reads to check again, and a
    // look at the nonce either side of COMMIT.
    assertThat(store().statementCount() - before).isEqualTo(14);
    assertThat(doris.cluster.loads).hasValue(0);
  }

  @Test
  void mergesConcurrentCommitsIntoFewTransactions() {
    CountDownLatch ready = new CountDownLatch(64);
    IntStream.range(0, 64)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> {
                      graph.addVertex("i", i);
                      ready.countDown();
                      Uninterruptibles.awaitUninterruptibly(ready);
                      graph.tx().commit();
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(graph.traversal().V().values("i").dedup().count().next()).isEqualTo(64);
    assertThat(doris.cluster.transactions).hasValueLessThanOrEqualTo(8);
  }

  private Store store() {
    return Database.of(graph).store();
  }

  private static void addVertices(DorisGraph target, String prefix, int count) {
    IntStream.range(0, count).forEach(i -> target.addVertex(T.id, prefix + i));
    target.tx().commit();
  }
}
