package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.Uninterruptibles;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.structure.Database;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.DatabaseException;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;
import org.neo4j.driver.exceptions.TransientException;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.Relationship;

/** Bolt, with Neo4j's own Java driver. */
@Timeout(60)
class BoltTest {
  private static final String ENDLESS =
      "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b)";

  @TempDir Path folder;
  private DorisGraph graph;
  private DorisGraphServer server;
  private Driver driver;

  @AfterEach
  void stop() {
    driver.close();
    server.close();
  }

  @Test
  void valuesAndElementsGoBothWays() {
    start(Map.of());
    Map<String, Object> values =
        ImmutableMap.<String, Object>builder()
            .put("text", "é😀".repeat(40_000))
            .put("numbers", List.of(-17L, 128L, 1L << 20, Long.MIN_VALUE, 0.5))
            .put("date", LocalDate.of(1960, 1, 2))
            .put("clock", LocalTime.of(3, 4, 5, 6))
            .put("time", OffsetTime.parse("03:04+05:30"))
            .put("local", LocalDateTime.of(1960, 1, 2, 3, 4))
            .put("offset", ZonedDateTime.parse("1960-01-02T03:04:05.000000006-02:00"))
            .put("zoned", ZonedDateTime.parse("2026-10-25T02:30+01:00[Europe/Oslo]"))
            .put("span", Values.isoDuration(14, 3, 5, 7).asObject())
            .put("map", Map.of("yes", true))
            .buildOrThrow();

    var created =
        driver
            .executableQuery(
                "CREATE p = (a:Part:Spare $values)<-[:FITS {n: 1}]-(:Box {`~id`: 'box', bytes: $bytes}) RETURN a, p")
            .withParameters(Map.of("values", values, "bytes", new byte[] {1, 2}))
            .execute();
    assertThat(created.summary().counters().nodesCreated()).isEqualTo(2);
    assertThat(created.summary().server().agent()).startsWith("Neo4j/").contains("DorisGraph");
    assertThat(created.summary().server().protocolVersion()).isEqualTo("5.4");
    org.neo4j.driver.types.Path path = created.records().get(0).get("p").asPath();
    Relationship fits = path.relationships().iterator().next();
    assertThat(List.of(fits.type(), fits.startNodeElementId(), fits.endNodeElementId()))
        .containsExactly("FITS", "box", path.start().elementId());
    assertThat(path.end().get("bytes").asByteArray()).containsExactly(1, 2);

    Node part = one("MATCH (a:Spare) RETURN a").asNode();
    assertThat(part.labels()).containsExactly("Part", "Spare");
    assertThat(part.asMap()).isEqualTo(values);
    assertThat(one("MATCH ()-[r]->() RETURN r").asRelationship().get("n").asLong()).isEqualTo(1);
    assertThat(driver.executableQuery("MATCH (n:Nothing) RETURN n.a AS a, n.b").execute().keys())
        .containsExactly("a", "n.b");
    assertThat(graph.traversal().V("box").out("FITS").label().toList())
        .containsExactly("Part::Spare");
  }

  @Test
  void aTransactionIsAllOrNothingAndItsResultsAreReadInAnyOrder() {
    start(Map.of());
    try (Session session = driver.session(SessionConfig.builder().withFetchSize(7).build())) {
      try (Transaction open = session.beginTransaction()) {
        Result first =
            open.run("UNWIND range(1, 50000) AS n RETURN n, 'some text to fill the spool' AS text");
        assertThat(first.next().get(0).asLong()).isEqualTo(1);
        open.run("CREATE (:Kept)");
        assertThat(open.run("MATCH (n) RETURN count(n)").single().get(0).asLong()).isEqualTo(1);
        assertThat(one("MATCH (n) RETURN count(n)").asLong()).isZero();
        assertThat(first.stream().limit(20).count()).isEqualTo(20);
        open.commit();
      }
      try (Transaction open = session.beginTransaction()) {
        open.run("CREATE (:RolledBack)");
        open.rollback();
      }
      try (Transaction open = session.beginTransaction()) {
        open.run("CREATE (:Failed)");
        fails("Statement.ArithmeticError", "zero", () -> open.run("RETURN 1 / 0").consume());
      }
      fails(
          "Schema.ConstraintValidationFailed",
          "DETACH",
          () -> session.run("CREATE (a:Failed)-[:R]->() DELETE a").consume());
    }
    assertThat(one("MATCH (n) RETURN collect(labels(n)[0])").asList()).containsExactly("Kept");
    assertThat(driver.executableQuery("UNWIND range(1, 100000) AS n RETURN n").execute().records())
        .hasSize(100_000);
  }

  @Test
  void theDriverRunsATransactionAgainAfterAConflict() {
    start(Map.of());
    one("CREATE (c:Counter {n: 0}) RETURN c");
    for (String write :
        List.of(
            "MATCH (c:Counter) SET c.n = c.n + 1 RETURN c",
            "MERGE (u:User {name: 'a'}) RETURN u")) {
      AtomicInteger attempts = new AtomicInteger();
      try (Session session = driver.session()) {
        session.executeWriteWithoutResult(
            open -> {
              open.run(write).consume();
              if (attempts.incrementAndGet() == 1) {
                one(write);
              }
            });
      }
      assertThat(attempts).as(write).hasValue(2);
    }
    assertThat(
            one("MATCH (c:Counter), (u:User) WITH c, count(u) AS users RETURN [c.n, users]")
                .asList())
        .containsExactly(2L, 1L);
  }

  @Test
  void aDatabaseIsAGraphOrAWorldAndRoutingLeadsBackHere() {
    start(Map.of());
    one("CALL dorisgraph.world.fork({name: 'plan/b'})");
    try (Driver routed =
        GraphDatabase.driver(
            server.boltUri().orElseThrow().toString().replace("bolt", "neo4j"), config().build())) {
      routed.verifyConnectivity();
      Map<String, Long> counts = new LinkedHashMap<>();
      for (String database : List.of("plan/b", "g@plan/b", "g", "neo4j", "main")) {
        try (Session session = routed.session(SessionConfig.forDatabase(database))) {
          counts.put(
              database,
              session.executeWrite(
                  open ->
                      open.run("CREATE () WITH * MATCH (n) RETURN count(n)")
                          .single()
                          .get(0)
                          .asLong()));
        }
      }
      assertThat(counts.values()).containsExactly(1L, 2L, 1L, 2L, 3L);
      try (Session session = routed.session(SessionConfig.forDatabase("nowhere"))) {
        fails("Database.DatabaseNotFound", "nowhere", () -> session.run("CREATE ()").consume());
      }
      try (Session session = routed.session()) {
        fails(
            "Statement.AccessMode",
            "READ_ONLY",
            () -> session.executeRead(open -> open.run("CREATE ()").consume()));
        fails(
            "Statement.AccessMode",
            "READ_ONLY",
            () ->
                session.executeRead(
                    open -> open.run("CALL dorisgraph.world.drop({name: 'plan/b'})").consume()));
      }
    }
  }

  @Test
  void eachMistakeAndLimitHasItsCodeAndTheConnectionGoesOn() {
    start(Map.of("maxResultMegabytes", 1, "maxContentLength", 100_000));
    try (Session session = driver.session()) {
      fails(
          "Statement.SyntaxError",
          "line 2, column 8",
          () -> session.run("MATCH (n)\nRETURN m").consume());
      fails("Statement.SyntaxError", "line 1", () -> session.run("g.tx().commit()").consume());
      fails("Statement.ParameterMissing", "'x'", () -> session.run("RETURN $x").consume());
      fails(
          "Statement.UnsupportedOperationError",
          "dorisgraph.index.create",
          () -> session.run("CREATE INDEX FOR (n:A) ON (n.b)").consume());
      fails(
          "Statement.ArgumentError",
          "point",
          () -> session.run("RETURN $x", Map.of("x", Values.point(7203, 1, 2))).consume());
      fails(
          "Statement.LimitExceeded",
          "maxContentLength",
          () -> session.run("RETURN $x", Map.of("x", "x".repeat(200_000))).consume());
      fails(
          "Statement.LimitExceeded",
          "maxResultMegabytes",
          () ->
              session.run("CREATE (:Lost) WITH * UNWIND range(1, 300000) AS n RETURN n").consume());
      fails(
          "Transaction.TransactionTimedOut",
          "200",
          () ->
              session
                  .run(
                      ENDLESS,
                      TransactionConfig.builder().withTimeout(Duration.ofMillis(200)).build())
                  .consume());
      TransactionConfig brief =
          TransactionConfig.builder().withTimeout(Duration.ofMillis(500)).build();
      try (Transaction open = session.beginTransaction(brief)) {
        open.run("CREATE (:Late)").consume();
        Uninterruptibles.sleepUninterruptibly(brief.timeout());
        fails("Transaction.TransactionTimedOut", "500", open::commit);
      }
      fails(
          "Transaction.TransactionTimedOut",
          "500",
          () ->
              session
                  .run(
                      "CALL dorisgraph.world.create({name: 'kept'}) YIELD name CREATE () WITH * "
                          + ENDLESS,
                      brief)
                  .consume());
      assertThat(session.run("MATCH (n) RETURN count(n)").single().get(0).asLong()).isZero();
    }
  }

  @Test
  void aTransactionWhoseProcedureHasWrittenIsNotRunAgain() {
    start(Map.of());
    one("CREATE (c {n: 0}) RETURN c");
    try (Session session = driver.session()) {
      assertThatThrownBy(
              () ->
                  session.executeWriteWithoutResult(
                      open -> {
                        open.run("CALL dorisgraph.world.fork({name: 'once'})").consume();
                        open.run("MATCH (c) SET c.n = 1").consume();
                        one("MATCH (c) SET c.n = 2 RETURN c");
                      }))
          .isInstanceOf(DatabaseException.class)
          .hasMessageStartingWith("WRITE_CONFLICT");
    }
  }

  @Test
  void aSearchGivesItsHitsWithoutTheirEmbeddings() {
    start(Map.of());
    one("CREATE (n {name: 'a', embedding: [1.0, 0.0]}) RETURN n");
    one("CALL dorisgraph.index.create({type: 'vector', key: 'embedding', dim: 2})");
    assertThat(
            one("CALL dorisgraph.search.vector({vector: [1, 0]}) YIELD element RETURN element")
                .asMap())
        .isEqualTo(Map.of("name", "a"));
  }

  @Test
  void aLogoffThatCannotTakeEffectEndsTheConnection() throws IOException {
    start(Map.of());
    // After BEGIN, and after a COMMIT that fails.
    for (String before : List.of("0003 B111A0 0000", "0002 B012 0000")) {
      try (Socket socket =
          new Socket(server.uri().getHost(), server.boltUri().orElseThrow().getPort())) {
        socket.setSoTimeout(20_000);
        send(
            socket,
            "6060B017 00000405 00000000 00000000 00000000 0003 B101A0 0000 0003 B16AA0 0000"
                + before
                + "0002 B06B 0000");
        assertThat(socket.getInputStream().readAllBytes()).startsWith(0, 0, 4, 5);
      }
    }
  }

  @Test
  void aResetOrAClosedConnectionEndsItsQueryAndDropsItsWrites() throws IOException {
    start(Map.of("gremlinPool", 1));
    for (boolean resets : List.of(true, false)) {
      try (Socket socket =
          new Socket(server.uri().getHost(), server.boltUri().orElseThrow().getPort())) {
        // A handshake for 5.0, HELLO, BEGIN, and two queries.
        send(
            socket,
            "6060B017 00000005 00000000 00000000 00000000 0003 B101A0 0000 0003 B111A0 0000");
        for (String query : List.of("CREATE ()", ENDLESS)) {
          send(
              socket,
              "%04X B310D0%02X %s A0A0 0000"
                  .formatted(
                      query.length() + 6,
                      query.length(),
                      HexFormat.of().formatHex(query.getBytes(UTF_8))));
        }
        await().until(() -> running().contains("sum("));
        if (resets) {
          send(socket, "0002 B00F 0000");
        } else {
          socket.close();
        }
        await().until(() -> !running().contains("sum("));
        assertThat(one("MATCH (n) RETURN count(n)").asLong()).isZero();
      }
    }
  }

  @Test
  void resultsThatNobodyReadsEndWithTheirConnection() throws IOException {
    start(Map.of("transactionIdleTimeout", 300));
    try (Socket socket =
        new Socket(server.uri().getHost(), server.boltUri().orElseThrow().getPort())) {
      // A handshake for 5.0, HELLO, and RUN "RETURN 1" without a PULL.
      send(
          socket,
          "6060B017 00000005 00000000 00000000 00000000 0003 B101A0 0000 000D B31088 52455455524E2031 A0A0 0000");
      socket.setSoTimeout(30_000);
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8)).contains("fields");
    }
  }

  @Test
  void aStoppingServerTellsTheDriverToTryAgain() {
    start(Map.of("stopTimeout", 30_000));
    Served http = new Served(server.uri(), () -> {});
    try (Session busy = driver.session();
        Session late = driver.session()) {
      CompletableFuture<?> endless =
          CompletableFuture.runAsync(
              () -> busy.run(ENDLESS).consume(), task -> new Thread(task).start());
      await().until(() -> running().contains("sum("));
      Transaction open = late.beginTransaction();
      new Thread(server::close).start();
      await().until(() -> http.get("/health/ready").statusCode() == 503);

      assertThatThrownBy(() -> open.run("RETURN 1").consume())
          .isInstanceOf(TransientException.class)
          .hasMessageContaining("stopping");
      assertThat(http.post("g.V()").statusCode()).isEqualTo(503);
      Database.of(graph)
          .queries()
          .shownTo(Caller.unrestricted(Author.UNKNOWN))
          .forEach(query -> query.cancel(new DorisGraphException(ErrorCode.CANCELLED, "enough")));
      assertThatThrownBy(endless::join).isInstanceOf(CompletionException.class);
    }
  }

  @Test
  void usersLogInOverTlsAndHaveOnlyTheirRoles() throws Exception {
    Credentials credentials = Credentials.in(folder);
    start(credentials.settings());
    Config trusting =
        config()
            .withEncryption()
            .withTrustStrategy(
                Config.TrustStrategy.trustCustomCertificateSignedBy(
                    credentials.certificate().toFile()))
            .build();
    String address = "bolt://localhost:" + server.boltUri().orElseThrow().getPort();
    for (var token : List.of(AuthTokens.none(), AuthTokens.basic("ada", "wrong"))) {
      try (Driver stranger = GraphDatabase.driver(address, token, trusting)) {
        assertThatThrownBy(stranger::verifyConnectivity)
            .isInstanceOf(AuthenticationException.class);
      }
    }
    try (Driver plain =
        GraphDatabase.driver(address, AuthTokens.basic("ada", "first"), config().build())) {
      assertThatThrownBy(plain::verifyConnectivity).isInstanceOf(ServiceUnavailableException.class);
    }

    driver.close();
    driver = GraphDatabase.driver(address, AuthTokens.basic("ada", "first"), trusting);
    assertThat(one("MATCH (n) RETURN count(n)").asLong()).isZero();
    fails("Security.Forbidden", "FORBIDDEN", () -> one("CREATE (n) RETURN n"));
    fails(
        "Security.Forbidden",
        "FORBIDDEN",
        () -> one("CALL dorisgraph.world.create({name: 'mine'})"));
    assertThat(driver.verifyAuthentication(AuthTokens.basic("ada", "wrong"))).isFalse();
    credentials.setPassword("second");
    fails("Security.Unauthorized", "", () -> one("RETURN 1"));
  }

  private void start(Map<String, ?> settings) {
    graph = DorisGraph.open(folder.resolve("data"));
    server =
        DorisGraphServer.start(
            graph,
            ImmutableMap.<String, Object>builder()
                .putAll(settings)
                .put("port", 0)
                .put("boltPort", 0)
                .buildOrThrow());
    driver = GraphDatabase.driver(server.boltUri().orElseThrow(), config().build());
  }

  private static Config.ConfigBuilder config() {
    return Config.builder().withLogging(Logging.none()).withEventLoopThreads(1);
  }

  private Value one(String query) {
    return driver.executableQuery(query).execute().records().get(0).get(0);
  }

  private String running() {
    return new Served(server.uri(), () -> {}).post("g.call('dorisgraph.query.list')").body();
  }

  private static void send(Socket socket, String hex) throws IOException {
    socket.getOutputStream().write(HexFormat.of().parseHex(hex.replace(" ", "")));
  }

  private static void fails(String code, String words, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            Neo4jException.class,
            e -> assertThat(e.code()).as(e.getMessage()).isEqualTo("Neo.ClientError." + code))
        .hasMessageContaining(words);
  }
}
