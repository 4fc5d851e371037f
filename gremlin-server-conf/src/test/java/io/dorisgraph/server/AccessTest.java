package io.dorisgraph.server;

import static io.dorisgraph.server.Served.ask;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.gremlin.DorisStrategy;
import io.dorisgraph.internal.server.access.Passwords;
import io.dorisgraph.internal.server.access.UsersFile;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.users.Grant;
import io.dorisgraph.internal.users.User;
import io.dorisgraph.internal.value.Attributes;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
  private static final String PASSWORD = "pa:ss 'wörd' " + "x".repeat(80);

  @TempDir static Path folder;
  private static UsersFile users;
  private static DorisGraph main;
  private static Served server;

  @BeforeAll
  static void start() {
    users = new UsersFile(folder.resolve("users.json"));
    add("admin", new Grant(Role.ADMIN, "*", "*"));
    add(
        "writer",
        new Grant(Role.WRITER, "g", "*"),
        new Grant(Role.READER, "g", "prod*"),
        new Grant(Role.NONE, "g", "secret"));
    add("reader", new Grant(Role.READER, "*", "*"));
    main = DorisGraph.open(folder.resolve("main"));
    for (String world : List.of("main", "production", "secret")) {
      try (BulkLoad load = Database.of(main).store().newLoad(world)) {
        load.addVertex("a", "seed", Attributes.NONE, 0);
        load.publish((origin, field) -> "");
      }
    }
    server =
        Served.start(
            Map.of("g", main, "sales", DorisGraph.open(folder.resolve("sales"))),
            Map.of("users", users.path().toString()));
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @Test
  void needsTheRightPasswordOnBothTransports() {
    assertThat(ask(as("reader").connect(), "g.V('a').label()")).containsExactly("seed");
    assertThat(post("reader", "g.V('a').label()").body()).contains("seed");

    Client wrong =
        server.connect(cluster -> cluster.credentials("reader", PASSWORD + "y")).connect();
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> ask(wrong, "g.V()")).hasMessageContaining("UNAUTHENTICATED");
    }
    assertThatThrownBy(() -> ask(as("nobody").connect(), "g.V()"))
        .hasMessageContaining("UNAUTHENTICATED");
    assertThatThrownBy(() -> server.ask("g.V()")).hasMessageContaining("security context");
    for (HttpResponse<String> refused :
        List.of(
            server.post("g.V()"),
            post("nobody", "g.V()"),
            server.post("g.V()", "Authorization", "Basic !"),
            server.get("/status"),
            server.get("/gremlin/status"),
            server.get("/gremlin/explain?gremlin=g.V()"),
            server.get("/gremlin/profile?gremlin=g.V()"),
            server.get("/metrics"),
            server.get("/backup"))) {
      assertThat(refused.statusCode()).isEqualTo(401);
      assertThat(refused.headers().firstValue("WWW-Authenticate")).isPresent();
    }
    assertThat(server.get("/health").statusCode()).isEqualTo(200);
    assertThat(users.path()).content().doesNotContain("wörd");
  }

  @Test
  @SuppressWarnings("unchecked")
  void aReaderCannotWriteByAnyRoute() {
    Cluster reader = as("reader");
    long commits = Database.of(main).store().lastCommit();
    for (String script :
        List.of(
            "g.addV()",
            "g.V('a').property('k', 1)",
            "g.V().drop()",
            "g.mergeV([k: 1])",
            "g.V('a').sideEffect(addE('e').to(V('a'))).count()",
            "g.inject(g.addV().next())",
            "g.addV().iterate(); g.tx().commit()",
            "g.withoutStrategies(ReadOnlyStrategy, StandardVerificationStrategy).addV()",
            "g.call('dorisgraph.view.create', [name: 'v', path: 'out().out()'])",
            "g.call('dorisgraph.view.refresh')",
            "g.call('dorisgraph.index.create', [type: 'unique', label: 'a', keys: 'k'])",
            "g.call('dorisgraph.index.drop', [name: 'a'])")) {
      assertThatThrownBy(() -> ask(reader.connect().init(), script), script)
          .hasMessageContaining("FORBIDDEN");
      assertThat(post("reader", script).statusCode()).as(script).isEqualTo(403);
    }
    assertThatThrownBy(() -> ask(reader.connect("session"), "g.addV()"))
        .hasMessageContaining("FORBIDDEN");
    Transaction transaction = Served.source(reader).tx();
    for (GraphTraversalSource source :
        List.of(Served.source(reader), transaction.<GraphTraversalSource>begin())) {
      GraphTraversalSource bare =
          source.withoutStrategies(OptionsStrategy.class, ReadOnlyStrategy.class);
      assertThatThrownBy(() -> source.addV().iterate()).hasMessageContaining("FORBIDDEN");
      assertThatThrownBy(() -> source.withoutStrategies(DorisStrategy.class).addV().iterate())
          .hasMessageContaining("DorisStrategy cannot be removed");
      assertThatThrownBy(() -> bare.addV().iterate()).hasMessageContaining("FORBIDDEN");
      assertThatThrownBy(() -> bare.V("a").property("k", 1).iterate())
          .hasMessageContaining("FORBIDDEN");
      assertThatThrownBy(() -> bare.V("a").drop().iterate()).hasMessageContaining("FORBIDDEN");
    }
    transaction.commit();

    assertThat(Database.of(main).store().lastCommit()).isEqualTo(commits);
    assertThat(server.get("/backup", "Authorization", basic("writer")).statusCode()).isEqualTo(403);
  }

  @Test
  void rolesHoldPerGraphAndPerWorld() {
    Client writer = as("writer").connect();
    RequestOptions inSales = RequestOptions.build().addAlias("g", "sales").create();

    assertThat(ask(writer, "g.with('world', 'production').V().id()")).containsExactly("a");
    assertThatThrownBy(() -> ask(writer, "g.with('world', 'production').addV()"))
        .hasMessageContainingAll("FORBIDDEN", "writer", "'production'");
    for (String read :
        List.of("V()", "call('dorisgraph.schema')", "call('dorisgraph.view.list')")) {
      assertThatThrownBy(() -> ask(writer, "g.with('world', 'secret')." + read))
          .hasMessageContaining("FORBIDDEN");
    }
    assertThatThrownBy(
            () ->
                ask(
                    writer,
                    "g.call('dorisgraph.explain', [query: \"g.with('world', 'secret').V()\"])"))
        .hasMessageContaining("FORBIDDEN");
    assertThatThrownBy(() -> ask(writer, "g.with('world', 'typo').V()"))
        .hasMessageContaining("'production'")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> writer.submit("g.V()", inSales).all().join())
        .hasMessageContaining("FORBIDDEN");

    Client admin = as("admin").connect();
    admin.submit("g.addV('order')", inSales).all().join();
    assertThat(admin.submit("g.V().label()", inSales).one().getString()).isEqualTo("order");
    assertThat(ask(admin, "g.V().hasLabel('order')")).isEmpty();
  }

  @Test
  void aChangeOfTheFileReachesConnectionsAndTransactionsThatAreOpen() {
    add("temp", new Grant(Role.WRITER, "*", "*"));
    Transaction transaction = Served.source(as("temp")).tx();
    transaction.<GraphTraversalSource>begin().addV("revoked").iterate();
    assertThat(post("temp", "g.V()").statusCode()).isEqualTo(200);

    users.update(
        all -> all.compute("temp", (name, user) -> user.with(new Grant(Role.READER, "*", "*"))));

    assertThatThrownBy(transaction::commit).hasStackTraceContaining("FORBIDDEN");
    assertThat(post("temp", "g.addV()").statusCode()).isEqualTo(403);
    assertThat(ask(as("admin").connect(), "g.V().hasLabel('revoked')")).isEmpty();
  }

  @Test
  void aSessionIsOnlyItsOwners() {
    Client owner = as("writer").connect("shared");
    ask(owner, "g.addV('private')");

    Client other = as("reader").connect("shared");
    assertThat(ask(other, "g.V().hasLabel('private')")).isEmpty();
    ask(other, "g.tx().commit()");
    assertThatThrownBy(() -> ask(as("writer").connect("shared"), "g.tx().commit()"))
        .hasMessageContaining("another connection");

    assertThat(ask(owner, "g.V().hasLabel('private').count()")).containsExactly(1L);
    ask(owner, "g.tx().rollback()");
    assertThat(ask(owner, "g.V().hasLabel('private')")).isEmpty();
  }

  @Test
  void onlyAnAdminSeesOrStopsTheQueriesOfOthers() {
    CompletableFuture<?> endless =
        as("writer").connect().submit("g.inject(1).repeat(identity())").all();
    GraphTraversalSource admin = Served.source(as("admin"));
    GraphTraversalSource reader = Served.source(as("reader"));
    Map<String, Object> query =
        await()
            .until(() -> DorisServices.listQueries().on(admin).toList(), all -> !all.isEmpty())
            .get(0);
    String id = (String) query.get("id");

    assertThat(query).containsEntry("user", "writer");
    assertThat(DorisServices.listQueries().on(reader).toList()).isEmpty();
    assertThatThrownBy(() -> DorisServices.cancelQuery(id).on(reader).next())
        .hasMessageContaining("no query");
    DorisServices.cancelQuery(id).on(admin).iterate();
    assertThatThrownBy(endless::join).hasMessageContainingAll("CANCELLED", "'admin'");
  }

  @ParameterizedTest
  @EnumSource
  void recordsTheUserAndTheTraceId(Databases.Engine engine, @TempDir Path other) throws Exception {
    String parent = "4bf92f3577b34da6a3ce929d0e0e4736";
    UUID requestId = UUID.randomUUID();
    try (Databases databases = new Databases()) {
      DorisGraph graph = databases.open(engine, other);
      try (Served own = Served.start(graph, Map.of("users", users.path().toString()))) {
        Client writer = own.connect(cluster -> cluster.credentials("writer", PASSWORD)).connect();
        writer
            .submit(
                "g.addV().property(id, 'a')",
                RequestOptions.build().overrideRequestId(requestId).create())
            .all()
            .join();
        ask(writer, "g.with('traceId', 'own').V('a').addE('e').to(V('a'))");
        own.post(
            "g.V('a').property('k', 1)",
            "Authorization",
            basic("admin"),
            "traceparent",
            "00-" + parent + "-00f067aa0ba902b7-01");
        own.post(
            "g.V('a').property('k', 2)", "Authorization", basic("admin"), "X-Trace-Id", "header");

        assertThat(
                Databases.texts(
                    graph,
                    "SELECT CONCAT(user_id, ' ', trace_id) FROM entity_event ORDER BY commit_no"))
            .containsExactly(
                "writer " + requestId, "writer own", "admin " + parent, "admin header");
        assertThat(
                Databases.texts(
                    graph,
                    "SELECT created_by FROM entity_common UNION ALL SELECT created_by FROM entity_edge"))
            .containsExactly("writer", "writer");
      }
    }
  }

  @Test
  void bindsBeyondLoopbackOnlyWhenToldTo() {
    assertThatThrownBy(
            () ->
                DorisGraphServer.start(
                    DorisGraph.open(folder.resolve("open")), Map.of("host", "0.0.0.0", "port", 0)))
        .hasMessageStartingWith("FORBIDDEN")
        .hasMessageContaining("--allow-anonymous");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/gremlin/explain?gremlin=", "/gremlin/profile?gremlin="})
  void aReportTakesTheRolesOfItsTraversal(String route) {
    assertThat(get("reader", route + "g.V()").statusCode()).isEqualTo(200);
    assertThat(get("reader", route + "g.addV()").statusCode()).isEqualTo(403);
    assertThat(get("writer", route + "g.with('world','secret').V()").statusCode()).isEqualTo(403);
  }

  @Test
  void theStatusRouteKeepsUsersQueriesApart() {
    String endless =
        "{\"gremlin\": \"g.inject(1).repeat(identity())\", \"queryId\": \"mine\", \"aliases\": {\"g\": \"sales\"}}";
    CompletableFuture<HttpResponse<String>> answer =
        CompletableFuture.supplyAsync(
            () ->
                Served.send(
                    server
                        .request("/gremlin", "Authorization", basic("reader"))
                        .POST(HttpRequest.BodyPublishers.ofString(endless))));
    String own =
        await()
            .until(
                () -> get("reader", "/gremlin/status?queryId=mine").body(),
                body -> body.contains("repeat"));
    String id = own.replaceFirst(".*\"queryId\":\"([^\"]+)\".*", "$1");
    String cancel = "/gremlin/status?cancelQuery&queryId=";

    assertThat(get("writer", "/gremlin/status").body()).doesNotContain(id);
    assertThat(get("admin", "/gremlin/status").body()).contains(id);
    assertThat(get("writer", cancel + id).statusCode()).isEqualTo(400);
    assertThat(get("writer", cancel + "mine").statusCode()).isEqualTo(400);
    assertThat(get("admin", cancel + "mine").statusCode()).isEqualTo(400);
    assertThat(answer).isNotDone();

    assertThat(get("admin", cancel + id).statusCode()).isEqualTo(200);
    assertThat(answer.join().body()).contains("CANCELLED", "'admin'");
  }

  private static HttpResponse<String> get(String user, String path) {
    return server.get(path, "Authorization", basic(user));
  }

  private static void add(String name, Grant... grants) {
    users.update(
        all ->
            all.put(
                name,
                Stream.of(grants)
                    .reduce(Passwords.newUser(name, PASSWORD), User::with, (first, last) -> last)));
  }

  private static Cluster as(String user) {
    return server.connect(cluster -> cluster.credentials(user, PASSWORD));
  }

  private static String basic(String user) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + PASSWORD).getBytes(UTF_8));
  }

  private static HttpResponse<String> post(String user, String script) {
    return server.post(script, "Authorization", basic(user));
  }
}
