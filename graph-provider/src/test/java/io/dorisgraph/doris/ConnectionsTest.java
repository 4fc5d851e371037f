package io.dorisgraph.doris;

import static io.dorisgraph.doris.Clusters.commit;
import static io.dorisgraph.doris.Clusters.soon;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.mysql.cj.NativeSession;
import com.mysql.cj.jdbc.JdbcConnection;
import com.zaxxer.hikari.HikariDataSource;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.doris.Clusters.Worker;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.ConnectionLimits;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Failures;
import io.dorisgraph.internal.sql.connection.Fault;
import io.dorisgraph.internal.sql.connection.Update;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sqlg.DorisPlugin;
import io.dorisgraph.standin.FrontEnd;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Release;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.net.ExtendedSocketOptions;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pool, Doris's limit on connections, and stopping statements. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("server")
class ConnectionsTest {
  private static final List<Column> COUNT = List.of(new Column("n", SqlType.INTEGER));
  private static final String QUICK = "SELECT COUNT(*) FROM numbers";

  /** It would take years, so it has ended only if it was killed. */
  private static final String ENDLESS =
      IntStream.range(1, 10)
          .mapToObj(i -> " JOIN numbers t%s ON t%1$s.n <> t%s.n".formatted(i, i - 1))
          .collect(joining("", "SELECT COUNT(*) FROM numbers t0", ""));

  private final StandIn doris = new StandIn(2, null);
  private final TestDatabase database = doris.newDatabase();

  /** With only the front end that the test's own connections go to. */
  private final String url = database.url().replace(doris.addresses().get(0) + ",", "");

  private final AtomicInteger endlessStatements = new AtomicInteger();

  @BeforeAll
  void createTables() {
    Clusters.initialize(database.url());
    database.execute(
        "CREATE TABLE numbers (n BIGINT) DUPLICATE KEY (n) DISTRIBUTED BY HASH (n) BUCKETS 1 PROPERTIES (\"replication_num\" = \"1\")",
        IntStream.range(0, 100)
            .mapToObj(i -> "(" + i + ")")
            .collect(joining(", ", "INSERT INTO numbers (n) VALUES ", "")));
    soon().until(() -> connections() == 0);
  }

  @AfterEach
  void nothingIsLeftOpen() {
    doris.cluster.play(Release.V4_1);
    doris.cluster.maxUserConnections = 100;
    doris.cluster.listener = sql -> {};
    soon().until(() -> connections() == 0);
  }

  @AfterAll
  void stop() throws SQLException {
    doris.close();
  }

  @Test
  void theSmallestPoolServesManyThreadsAndALoad() {
    try (DorisGraph graph = open(4)) {
      AtomicInteger most = new AtomicInteger();
      Engine engine = Clusters.engine(graph);
      doris.cluster.listener = sql -> most.accumulateAndGet(engine.connectionsOpen(), Math::max);
      Stream.concat(
              Stream.of(Worker.start(() -> commit(graph, "many", Clusters.LOAD_ROWS))),
              IntStream.range(0, 12).mapToObj(i -> Worker.start(() -> count(engine, QUICK))))
          .toList()
          .forEach(worker -> worker.outcome().join());

      assertThat(most).hasValueBetween(2, 4);
      assertThat(graph.traversal().V().count().next()).isEqualTo(Clusters.LOAD_ROWS);
    }
    assertThatThrownBy(() -> open(3))
        .hasMessage(
            "INVALID_ARGUMENT: the setting dorisgraph.maxConnections takes a whole number from 4 to 10000, not '3'");
  }

  @Test
  void aPoolThatOnlyPollsGivesItsConnectionsBack() {
    try (DorisCluster cluster = connect(url)) {
      Engine engine = cluster.engine();
      count(engine, QUICK);
      engine.poll(() -> count(engine, QUICK));
      assertThat(engine.connectionsOpen()).isPositive();
      engine.poll(() -> count(engine, QUICK));

      soon().until(() -> connections() == 0);
      assertThat(count(engine, QUICK)).isEqualTo(100);
    }
  }

  @Test
  void anIdlePoolGivesItsConnectionsBack() {
    String period = "com.zaxxer.hikari.housekeeping.periodMs";
    System.setProperty(period, "20");
    try (DorisCluster cluster = connect(url)) {
      count(cluster.engine(), QUICK);
      HikariDataSource pool = (HikariDataSource) cluster.engine().pool();
      assertThat(pool.getIdleTimeout()).isBetween(1L, 30_000L);
      pool.setIdleTimeout(1);

      soon().until(() -> connections() == 0);
    } finally {
      System.clearProperty(period);
    }
  }

  @Test
  void theLimitIsWaitedOutOnOpeningAndLater() throws SQLException {
    doris.cluster.maxUserConnections = 1;
    whileFull(() -> connect(url).close());
    try (DorisCluster cluster = connect(url)) {
      whileFull(() -> assertThat(count(cluster.engine(), QUICK)).isEqualTo(100));
    }
  }

  @Test
  void aFullFrontEndIsSkippedAndALimitThatLastsIsExplained() throws SQLException {
    doris.cluster.maxUserConnections = 1;
    ConnectionLimits impatient = new ConnectionLimits(4, Duration.ZERO);
    try (Connection other = database.connect()) {
      assertThatThrownBy(() -> DorisCluster.connect(DorisUrl.parse(url), "", impatient))
          .hasMessageStartingWith("ENGINE_UNAVAILABLE: Doris allows no more connections")
          .hasMessageContainingAll("dorisgraph.maxConnections", "SET PROPERTY");
      try (DorisCluster cluster = connect(database.url())) {
        assertThat(count(cluster.engine(), QUICK)).isEqualTo(100);
      }
      assertThat(other.isClosed()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1.5", "3.0.6"})
  void aCancelTakesEffectWhileDorisStillPlans(String release) {
    doris.cluster.versionComment = "doris version doris-" + release + "-rc01";
    CompletableFuture<Void> planning = new CompletableFuture<>();
    CompletableFuture<Void> planned = new CompletableFuture<>();
    try (DorisCluster cluster = connect(database.url())) {
      doris.cluster.listener =
          sql -> {
            planning.complete(null);
            planned.join();
          };
      int kills = doris.cluster.kills.get();
      Worker reader = Worker.start(() -> count(cluster.engine(), ENDLESS));
      planning.join();

      assertThat(reader.cancel()).isInstanceOf(TraversalInterruptedException.class);
      soon().until(() -> doris.cluster.kills.get() > kills);
      planned.complete(null);
      soon().until(() -> connections() == 0);
      assertThat(count(cluster.engine(), QUICK)).isEqualTo(100);
    } finally {
      planned.complete(null);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void statementsAreKilledThoughTheyHoldEveryConnectionThatDorisAllows(int limit) {
    doris.cluster.maxUserConnections = limit;
    doris.cluster.listener = sql -> endlessStatements.incrementAndGet();
    try (DorisCluster cluster = connect(url)) {
      endlessStatements.set(0);
      List<Worker> readers = new ArrayList<>();
      int refusals = doris.cluster.nodes.refusals.get();
      for (int i = 0; i < 4; i++) {
        readers.add(Worker.start(() -> count(cluster.engine(), ENDLESS)));
      }
      soon()
          .until(
              () ->
                  endlessStatements.get() >= limit - 1
                      && doris.cluster.nodes.refusals.get() > refusals);
      readers.forEach(reader -> reader.thread().interrupt());

      assertThat(readers)
          .allSatisfy(
              reader ->
                  assertThat(reader.cancel()).isInstanceOf(TraversalInterruptedException.class));
      assertThat(count(cluster.engine(), QUICK)).isEqualTo(100);
    }
  }

  @Test
  void aSilentHostIsNoticedSoonButAStatementMayTakeLong() throws SQLException, IOException {
    try (DorisCluster cluster = connect(url + "&socketTimeout=123000");
        Connection connection = cluster.engine().pool().getConnection()) {
      Socket socket =
          ((NativeSession) connection.unwrap(JdbcConnection.class).getSession())
              .getProtocol()
              .getSocketConnection()
              .getMysqlSocket();

      assertThat(socket.getKeepAlive()).isTrue();
      assertThat(socket.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)).isEqualTo(10);
      assertThat(socket.getSoTimeout()).isEqualTo(123_000);
    }
  }

  @Test
  void anErrorLeavesNoTransactionForALaterCommitToPublish() {
    try (DorisCluster cluster = connect(url)) {
      Engine engine = cluster.engine();
      List<Update> insert = List.of(Update.uncounted("INSERT INTO numbers (n) SELECT 100"));
      Runnable failing =
          () -> {
            throw new OutOfMemoryError("planned");
          };
      assertThatThrownBy(() -> engine.executeAtomically("BEGIN", insert, failing))
          .isInstanceOf(OutOfMemoryError.class);
      engine.executeAtomically(List.of());

      assertThat(count(engine, QUICK)).isEqualTo(100);
    }
  }

  @Test
  void aSilentFrontEndIsAPassingFaultAndOnlyAFullPoolIsCalledFull() throws SQLException {
    String period = "com.zaxxer.hikari.housekeeping.periodMs";
    System.setProperty(period, "20");
    CompletableFuture<Void> recovery = new CompletableFuture<>();
    List<Connection> held = new ArrayList<>();
    try (DorisCluster cluster =
        DorisCluster.connect(DorisUrl.parse(url), "", new ConnectionLimits(4, Duration.ZERO))) {
      Engine engine = cluster.engine();
      HikariDataSource pool = (HikariDataSource) engine.pool();
      count(engine, QUICK);
      // The pool has taken up the shorter wait by the time that it closes the idle connection.
      pool.setConnectionTimeout(250);
      pool.setIdleTimeout(1);
      soon().until(() -> engine.connectionsOpen() == 0);
      doris.frontEnds.get(1).silentUntil = recovery;

      assertThatThrownBy(() -> count(engine, QUICK))
          .hasMessageContaining("no front end has answered")
          .isInstanceOfSatisfying(
              DorisGraphException.class,
              e -> assertThat(Fault.of(e)).isEqualTo(Fault.CONNECTION_LOST));
      recovery.complete(null);
      soon().ignoreExceptions().until(() -> held.add(pool.getConnection()) && held.size() == 4);
      assertThatThrownBy(() -> count(engine, QUICK))
          .hasMessageStartingWith("LIMIT_EXCEEDED: all 4 connections are in use");
      for (Connection connection : held) {
        connection.close();
      }
    } finally {
      recovery.complete(null);
      System.clearProperty(period);
    }
  }

  @Test
  void tooManyConnectionsIsALimitDespiteItsState() {
    SQLException refusal = new SQLException("Too many connections", "08004", 1040);

    assertThat(Fault.of(Failures.engineError(refusal))).isEqualTo(Fault.CONNECTION_LIMIT);
  }

  @Test
  void aConnectionThatSqlgOpensItselfIsPinnedToo() throws SQLException {
    for (String given : List.of(url, database.url())) {
      String managed =
          new DorisPlugin().manageJdbcUrl(given + "&sessionVariables=insert_timeout=7");
      try (Connection connection = DriverManager.getConnection(managed)) {
        assertThat(
                TestDatabase.execute(
                    connection,
                    "SELECT @@enable_strong_consistency_read, @@enable_sql_cache, @@insert_timeout"))
            .containsExactly("true false 7");
      }
    }
  }

  /** Another program holds the one connection until the work has been refused. */
  private void whileFull(Runnable work) throws SQLException {
    soon().until(() -> connections() == 0);
    int refusals = doris.cluster.nodes.refusals.get();
    Connection other = database.connect();
    Worker worker = Worker.start(work);
    soon().until(() -> doris.cluster.nodes.refusals.get() > refusals);
    other.close();
    worker.outcome().join();
  }

  private int connections() {
    return doris.frontEnds.stream().mapToInt(FrontEnd::connections).sum();
  }

  private DorisGraph open(int maxConnections) {
    return DorisGraph.open(
        new MapConfiguration(
            Map.of(
                DorisGraph.EXECUTOR,
                "sql",
                DorisGraph.URL,
                url,
                DorisGraph.MAX_CONNECTIONS,
                maxConnections)));
  }

  private static DorisCluster connect(String url) {
    return DorisCluster.connect(DorisUrl.parse(url), "");
  }

  @CanIgnoreReturnValue
  private static long count(Engine engine, String sql) {
    return engine.query(sql, COUNT).toList().get(0).integer(COUNT.get(0));
  }
}
