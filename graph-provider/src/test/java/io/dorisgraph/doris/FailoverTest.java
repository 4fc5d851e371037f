package io.dorisgraph.doris;

import static io.dorisgraph.doris.Clusters.commit;
import static io.dorisgraph.doris.Clusters.once;
import static io.dorisgraph.doris.Clusters.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.doris.Clusters.Worker;
import io.dorisgraph.internal.layout.doris.StreamLoad;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Nodes;
import io.dorisgraph.standin.sql.Nodes.Outage;
import io.dorisgraph.standin.sql.Refusal;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The master front end or a back end goes away for a while. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("server")
class FailoverTest {
  private static final int UNTIL_RECOVERY = Integer.MAX_VALUE;

  private final StandIn doris = new StandIn(2, null);
  private final Nodes nodes = doris.cluster.nodes;
  private final TestDatabase database = doris.newDatabase();
  private DorisGraph graph;

  @BeforeAll
  void open() {
    Clusters.initialize(database.url());
    graph = DorisGraph.open(Clusters.settings(database.url()));
  }

  @AfterEach
  void recover() {
    nodes.recover();
    doris.cluster.listener = sql -> {};
    doris.cluster.loadListener = () -> {};
    doris.frontEnds.forEach(frontEnd -> frontEnd.lagging = false);
  }

  @AfterAll
  void close() throws SQLException {
    graph.close();
    doris.close();
  }

  @ParameterizedTest
  @EnumSource(Outage.class)
  void readsCommitsLoadsTablesAndOpeningRideItOut(Outage outage) {
    String id = outage.name();
    during(outage, () -> commit(graph, id, 1));
    during(outage, () -> assertThat(graph.traversal().V(id + 0).count().next()).isOne());
    assertThat(events(id)).isOne();

    during(
        outage,
        () -> {
          try (DorisCluster cluster = DorisCluster.connect(DorisUrl.parse(database.url()), "")) {
            String table = "t_" + id;
            cluster.engine().execute("DELETE FROM staged_row WHERE world_id = 'none'");
            during(outage, () -> cluster.engine().execute(create(table)));
            during(outage, () -> new StreamLoad(cluster).load(table, "{\"n\": 1}".getBytes(UTF_8)));
            assertThat(database.execute("SELECT n FROM " + table)).containsExactly("1");
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"INSERT INTO entity_common", "INSERT INTO entity_event"})
  void aTransactionThatANewMasterDoesNotKnowIsSentAgain(String statement) {
    String id = UUID.randomUUID().toString();
    AtomicBoolean failed =
        once(
            doris.cluster,
            "^" + statement,
            () -> {
              nodes.lose(Outage.ELECTION, 1);
              nodes.recover();
            });
    commit(graph, id, 1);

    assertThat(failed).isTrue();

    assertThat(events(id)).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"MASTER_CUT_OFF", "BACK_END_GONE"})
  void aCommitGoesOnWhereANodeIsLostInItsMiddle(Outage outage) {
    String id = UUID.randomUUID().toString();
    AtomicBoolean failed =
        once(doris.cluster, "^INSERT INTO entity_common", () -> nodes.lose(outage, 2));
    commit(graph, id, 1);

    assertThat(failed).isTrue();

    assertThat(events(id)).isOne();
  }

  @Test
  void aFrontEndThatClingsToTheOldMasterIsLeft() {
    for (int lagging : List.of(0, 1)) {
      doris.frontEnds.get(lagging).lagging = true;
      doris.frontEnds.get(1 - lagging).lagging = false;
      commit(graph, "lag" + lagging, 1);

      assertThat(graph.traversal().V("lag" + lagging + 0).count().next()).isOne();
    }
  }

  @Test
  void aColumnIsAddedThoughTheMasterDiedBeforeItsReply() {
    String alter = "ALTER TABLE altered ADD COLUMN (m BIGINT NULL)";
    database.execute(create("altered"));
    once(
        doris.cluster,
        "^ALTER",
        () -> {
          database.execute(alter);
          throw new Refusal("forward to master FE TNetworkAddress(hostname:fe1) : failed");
        });
    Clusters.engine(graph).execute(alter);

    assertThat(database.execute("SELECT COUNT(m) FROM altered")).containsExactly("0");
    assertThatThrownBy(() -> Clusters.engine(graph).execute(alter))
        .hasMessageContaining("already exists");
  }

  @Test
  void aReadThatWaitsCanBeCancelled() {
    assertThat(waiting(() -> graph.traversal().V().count().next()).cancel())
        .isInstanceOf(TraversalInterruptedException.class);
  }

  @Test
  void commitsThatWaitCanBeCancelledAndWriteNothing() {
    once(
        doris.cluster,
        "^INSERT INTO graph_commit",
        () -> nodes.lose(Outage.BACK_END_DEAD, UNTIL_RECOVERY));
    int before = nodes.refusals.get();
    Worker first = Worker.start(() -> commit(graph, "unwanted", 1));
    soon().until(() -> nodes.refusals.get() > before);
    Worker queued = Worker.start(() -> Database.of(graph).store().commitAlone(batch -> "planned"));

    assertThat(queued.cancel()).hasMessageContaining("nothing was written");
    assertThat(first.cancel()).hasMessageContaining("nothing was written");
    nodes.recover();
    commit(graph, "wanted", 1);
    assertThat(events("unwanted")).isZero();
  }

  @Test
  void aLoadCanBeCancelledWhileItIsSent() {
    CompletableFuture<Void> sent = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    doris.cluster.loadListener =
        () -> {
          sent.complete(null);
          released.join();
          throw new Refusal("the client has gone");
        };
    try (DorisCluster cluster = DorisCluster.connect(DorisUrl.parse(database.url()), "")) {
      Worker load = Worker.start(() -> new StreamLoad(cluster).load("staged_row", new byte[1]));
      sent.join();

      assertThat(load.cancel()).isInstanceOf(TraversalInterruptedException.class);
    } finally {
      released.complete(null);
    }
  }

  @Test
  void runningOutOfMemoryIsALimitAndIsNotTriedAgain() {
    once(
        doris.cluster,
        "^SELECT",
        () -> {
          throw new Refusal(
              "(127.0.0.1)[MEM_LIMIT_EXCEEDED]PreCatch error code:11, [E11] Allocator mem tracker check failed");
        });

    assertThatThrownBy(() -> Database.of(graph).store().probe())
        .hasMessageStartingWith("LIMIT_EXCEEDED: the engine ran out of memory; narrow");
  }

  private void during(Outage outage, Runnable work) {
    int before = nodes.refusals.get();
    nodes.lose(outage, 2);
    work.run();
    assertThat(nodes.refusals.get()).isGreaterThanOrEqualTo(before + 2);
  }

  private Worker waiting(Runnable work) {
    int before = nodes.refusals.get();
    nodes.lose(Outage.ELECTION, UNTIL_RECOVERY);
    Worker worker = Worker.start(work);
    soon().until(() -> nodes.refusals.get() > before + 1);
    return worker;
  }

  private int events(String prefix) {
    return database
        .execute("SELECT event_id FROM entity_event WHERE instance_id = '" + prefix + "0'")
        .size();
  }

  private static String create(String table) {
    return "CREATE TABLE IF NOT EXISTS %s (n BIGINT) DUPLICATE KEY (n) DISTRIBUTED BY HASH (n) BUCKETS 1 PROPERTIES (\"replication_num\" = \"1\")"
        .formatted(table);
  }
}
