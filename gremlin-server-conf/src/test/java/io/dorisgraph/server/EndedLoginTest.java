package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.access.Passwords;
import io.dorisgraph.internal.server.access.UsersFile;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.users.Grant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of an open connection when its password no longer holds. */
class EndedLoginTest {
  private static final String FOR_ADMINS = "g.call('dorisgraph.world.create', [name: 'other'])";

  enum Users {
    FILE,
    ACCESS_CONTROL
  }

  private record Account(String password, Role role) {}

  private record Accounts(Map<String, Account> byName) implements AccessControl {
    @Override
    public boolean authenticate(String user, String password) {
      return byName.containsKey(user) && byName.get(user).password().equals(password);
    }

    @Override
    public Role role(String user, String graph) {
      return byName.getOrDefault(user, new Account("", Role.NONE)).role();
    }
  }

  @TempDir Path folder;
  private final Accounts accounts = new Accounts(new ConcurrentHashMap<>());
  private DorisGraph graph;
  private Served server;

  @AfterEach
  void stop() throws Exception {
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void aConnectionDoesNotPassToTheNextUserOfItsName(Users users) throws IOException {
    start(users);
    try (RawSocket old = logIn("first")) {
      assertThat(answer(old, FOR_ADMINS)).contains("FORBIDDEN");

      put("second", Role.ADMIN);

      assertThat(answer(old, FOR_ADMINS)).contains("UNAUTHENTICATED");
      assertThat(server.post("g.V()", "Authorization", basic("first")).statusCode()).isEqualTo(401);
    }
    try (RawSocket fresh = logIn("second")) {
      assertThat(answer(fresh, FOR_ADMINS)).contains("\"code\":200");
    }
  }

  @Test
  void itOutlastsAMomentInWhichTheUsersCannotBeRead() throws IOException {
    start(Users.FILE);
    try (RawSocket open = logIn("first")) {
      assertThat(answer(open, "g.V()")).doesNotContain("UNAUTHENTICATED");
      Path users = folder.resolve("users.json");
      String good = Files.readString(users);

      Files.writeString(users, "{");
      assertThat(answer(open, "g.V()")).contains("UNAUTHENTICATED");
      Files.writeString(users, good);
      assertThat(answer(open, "g.inject(1)")).contains("\"code\":200");
    }
  }

  @Test
  void theSamePasswordDoesNotPassItOnEither() throws IOException {
    start(Users.FILE);
    try (RawSocket old = logIn("first")) {
      assertThat(answer(old, FOR_ADMINS)).contains("FORBIDDEN");

      put("first", Role.ADMIN);

      assertThat(answer(old, "g.call('dorisgraph.query.list')")).contains("UNAUTHENTICATED");
    }
  }

  @ParameterizedTest
  @EnumSource
  void itsTransactionCannotCommit(Users users) {
    start(users);
    Transaction transaction =
        Served.source(server.connect(cluster -> cluster.credentials("ada", "first"))).tx();
    transaction.<GraphTraversalSource>begin().addV().iterate();

    put("second", Role.WRITER);

    assertThatThrownBy(transaction::commit).hasStackTraceContaining("UNAUTHENTICATED");
    assertThat(graph.traversal().V().toList()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aSilentOneIsClosedAndAllThatItHasUnderWayEnds(Users users) throws IOException {
    start(users);
    try (RawSocket old = logIn("first")) {
      old.submit(
          "application/json",
          JsonNodeFactory.instance.objectNode().put("gremlin", "g.addV()").put("session", "s"));
      assertThat(old.receive().at("/status/code").asInt()).isEqualTo(200);
      old.submit("g.with('evaluationTimeout', 600000).inject(1).repeat(identity())");
      await().until(() -> !isIdle());
      assertThat(metrics("first")).contains("dorisgraph_transactions_open 1");

      put("second", Role.WRITER);

      assertThat(old.rest()).contains("UNAUTHENTICATED");
      await().until(this::isIdle);
      assertThat(metrics("second")).contains("dorisgraph_transactions_open 0");
    }
  }

  private void start(Users users) {
    put("first", Role.WRITER);
    graph = DorisGraph.open(folder.resolve("data"));
    if (users == Users.FILE) {
      server = Served.start(graph, Map.of("users", file().path().toString()));
    } else {
      DorisGraphServer own =
          DorisGraphServer.start(Map.of("g", graph), Map.of("port", 0), accounts);
      server = new Served(own.uri(), own);
    }
  }

  /** Puts another user in the place of the one of that name. */
  private void put(String password, Role role) {
    accounts.byName().put("ada", new Account(password, role));
    file()
        .update(
            all ->
                all.put("ada", Passwords.newUser("ada", password).with(new Grant(role, "*", "*"))));
  }

  private UsersFile file() {
    return new UsersFile(folder.resolve("users.json"));
  }

  private boolean isIdle() {
    return Database.of(graph).queries().shownTo(Caller.unrestricted(Author.UNKNOWN)).isEmpty();
  }

  private String metrics(String password) {
    return server.get("/metrics", "Authorization", basic(password)).body();
  }

  private RawSocket logIn(String password) throws IOException {
    RawSocket socket = new RawSocket(server.uri);
    socket.upgrade("Authorization: " + basic(password));
    return socket;
  }

  /** The answer, or the reason that the server gives as it closes the connection. */
  private static String answer(RawSocket socket, String script) throws IOException {
    socket.submit(script);
    return new String(socket.receiveFrame(), UTF_8);
  }

  private static String basic(String password) {
    return "Basic " + Base64.getEncoder().encodeToString(("ada:" + password).getBytes(UTF_8));
  }
}
