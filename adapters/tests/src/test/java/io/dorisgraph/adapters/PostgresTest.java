package io.dorisgraph.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.adapter.Adapters;
import io.dorisgraph.internal.admin.Backups;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.access.Passwords;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.users.Grant;
import io.dorisgraph.internal.users.UserStore;
import io.dorisgraph.server.Databases;
import io.dorisgraph.server.Served;
import io.dorisgraph.testservers.Relay;
import io.dorisgraph.testservers.Server;
import io.dorisgraph.testservers.Servers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PostgresTest extends AdapterTest {
  private static final String HELD_FOR_TWO_LEASES =
      "SELECT pid FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND granted AND datname = current_database() AND xact_start < now() - interval '2 seconds'";

  private String database;
  private Settings settings;

  @BeforeEach
  void create() {
    database = PostgresSql.newDatabase();
    settings = Settings.of(databases, Databases.Engine.STAND_IN, folder).postgres(database);
  }

  @Test
  void usersAndTheirRolesHoldOnEveryServerAtOnce() throws Exception {
    String config =
        settings.save(folder.resolve("config.yaml"), Map.of("users", "adapter:postgres"));
    assertThat(command("user", "add", "o'ada", "--config", config)).endsWith("exit 0");
    Relay relay = closing(new Relay(Servers.postgres().address()));
    Served first = closing(Served.start(settings.open(), Map.of("users", "adapter:postgres")));
    Served second =
        closing(
            Served.start(
                settings
                    .adapter("postgres.url", "postgres://" + relay.address() + "/" + database)
                    .open(),
                Map.of("users", "adapter:postgres")));

    assertThat(
            List.of(
                status(first, "g.V()", Server.PASSWORD),
                status(second, "g.addV()", Server.PASSWORD),
                status(second, "g.V()", "wrong")))
        .containsExactly(200, 403, 401);
    try (UserStore users =
        Adapters.users("postgres", List.of(new MapConfiguration(settings.values())))) {
      users.update(
          all ->
              all.compute("o'ada", (name, user) -> user.with(new Grant(Role.WRITER, "g", "main"))));
      assertThat(status(second, "g.addV()", Server.PASSWORD)).isEqualTo(200);
      assertThat(PostgresSql.run(database, "SELECT * FROM dorisgraph.grants ORDER BY role"))
          .containsExactly("o'ada * * READER", "o'ada g main WRITER");

      relay.set(Relay.State.BROKEN);
      assertThat(status(second, "g.V()", Server.PASSWORD)).isEqualTo(503);
      users.update(Map::clear);
      assertThat(status(first, "g.V()", Server.PASSWORD)).isEqualTo(401);
    }
  }

  @Test
  void aConnectionDoesNotPassToTheNextUserOfItsName() throws Exception {
    String config =
        settings.save(folder.resolve("config.yaml"), Map.of("users", "adapter:postgres"));
    assertThat(command("user", "add", "ada", "--config", config)).endsWith("exit 0");
    Served server = closing(Served.start(settings.open(), Map.of("users", "adapter:postgres")));
    Client old = server.connect(cluster -> cluster.credentials("ada", Server.PASSWORD)).connect();
    assertThat(Served.ask(old, "g.V().count()")).containsExactly(0L);

    try (UserStore users =
        Adapters.users("postgres", List.of(new MapConfiguration(settings.values())))) {
      users.update(Map::clear);
      users.update(
          all ->
              all.put(
                  "ada", Passwords.newUser("ada", "new").with(new Grant(Role.ADMIN, "*", "*"))));
    }

    assertThatThrownBy(() -> Served.ask(old, "g.addV()")).hasMessageContaining("UNAUTHENTICATED");
    Client fresh = server.connect(cluster -> cluster.credentials("ada", "new")).connect();
    assertThat(Served.ask(fresh, "g.V().count()")).containsExactly(0L);
  }

  @Test
  void tenantsProjectsAndWorldsAreRegistered() {
    DorisGraph graph = open(settings.with(DorisGraph.PROJECT, "acme/engineering/supply_chain"));
    open(
        Settings.embedded(folder.resolve("sales"))
            .postgres(database)
            .with(DorisGraph.PROJECT, "acme/sales/leads"));
    open(
        Settings.embedded(folder.resolve("rival"))
            .postgres(database)
            .with(DorisGraph.PROJECT, "rival/sales/leads"));
    ask(graph, "g.addV()");
    ask(graph, "g.call('dorisgraph.world.fork', [name: 'what if'])");
    ask(graph, "g.call('dorisgraph.world.create', [name: 'brief'])");
    ask(
        graph,
        "g.with('world', 'brief').call('dorisgraph.world.describe', [description: 'soon gone'])");
    ask(
        graph,
        "g.with('world', 'what if').call('dorisgraph.world.describe', [description: 'Acme fails'])");
    ask(graph, "g.call('dorisgraph.world.drop', [name: 'brief'])");

    assertThat(ask(graph, "g.call('dorisgraph.project.list')"))
        .containsExactly(
            Map.of(
                "tenant",
                "acme",
                "organization",
                "engineering",
                "project",
                "supply_chain",
                "worlds",
                List.of("main", "what if")),
            Map.of(
                "tenant",
                "acme",
                "organization",
                "sales",
                "project",
                "leads",
                "worlds",
                List.of("main")));
    assertThat(
            PostgresSql.run(
                database,
                "SELECT parent, fork_commit, description, last_commit FROM dorisgraph.worlds JOIN dorisgraph.databases ON id = database_id WHERE name = 'what if'"))
        .containsExactly("main 1 Acme fails 4");
    ask(graph, "g.call('dorisgraph.world.create', [name: 'brief'])");
    assertThat(one(open(settings), "g.with('world', 'brief').call('dorisgraph.world.describe')"))
        .containsEntry("description", "");
  }

  @Test
  void aRestoredCopyLeavesItsOriginalsDescriptionsAlone() {
    DorisGraph original = open(Settings.embedded(folder.resolve("original")).postgres(database));
    String describe = "g.with('world', 'w').call('dorisgraph.world.describe'";
    ask(original, "g.call('dorisgraph.world.create', [name: 'w'])");
    ask(original, describe + ", [description: 'first'])");
    Settings restored = Settings.embedded(folder.resolve("copy")).postgres(database);
    Backups.restore(
        Backups.take(store(original)), StoreSettings.of(new MapConfiguration(restored.values())));
    DorisGraph copy = open(restored);

    assertThat(one(copy, describe + ")")).containsEntry("description", "first");
    ask(copy, describe + ", [description: 'second'])");

    assertThat(one(copy, describe + ")")).containsEntry("description", "second");
    assertThat(one(original, describe + ")")).containsEntry("description", "first");
  }

  @Test
  void aLongCommitKeepsItsTurnAndIsPlannedOnce() {
    DorisGraph slow = open(settings.adapter("postgres.lease", "1s"));
    DorisGraph other = open(settings);
    List<CompletableFuture<?>> writes = new ArrayList<>();

    store(slow)
        .commitAlone(
            batch -> {
              writes.add(
                  CompletableFuture.runAsync(
                      () -> ask(other, "g.addV()"), task -> new Thread(task).start()));
              eventually(() -> assertThat(PostgresSql.turns(database, false)).hasSize(1));
              eventually(
                  () -> assertThat(PostgresSql.run(database, HELD_FOR_TWO_LEASES)).hasSize(1));
              batch.concern("main", CommitReason.ADVANCE, Author.UNKNOWN);
              return batch;
            });

    assertThat(writes).singleElement().satisfies(CompletableFuture::join);
    assertThat(ask(slow, "g.call('dorisgraph.world.log').select('commit')")).containsExactly(2L);
  }

  @Test
  void aServerThatFallsSilentLosesItsTurnAndOverwritesNothing() throws IOException {
    Relay relay = closing(new Relay(Servers.postgres().address()));
    DorisGraph silent =
        open(
            settings
                .adapter("postgres.url", "jdbc:postgresql://" + relay.address() + "/" + database)
                .adapter("postgres.lease", "1s"));
    DorisGraph other = open(settings);
    List<Long> numbers = new ArrayList<>();

    store(silent)
        .commitAlone(
            batch -> {
              numbers.add(batch.number());
              if (numbers.size() == 1) {
                relay.set(Relay.State.STALLED);
                ask(other, "g.addV('other')");
                relay.set(Relay.State.BROKEN);
              }
              batch.concern("main", CommitReason.ADVANCE, Author.UNKNOWN);
              return batch;
            });
    ask(silent, "g.addV('without PostgreSQL')");

    assertThat(numbers).containsExactly(1L, 2L);
    assertThat(ask(other, "g.V().label()"))
        .containsExactlyInAnyOrder("other", "without PostgreSQL");
  }

  @Test
  void serversMayStartTogetherButNotOnALaterSchema() {
    Stream.generate(
            () -> CompletableFuture.supplyAsync(settings::open, task -> new Thread(task).start()))
        .limit(2)
        .toList()
        .forEach(started -> closing(started.join()));
    assertThat(
            PostgresSql.run(
                database,
                "SELECT version FROM dorisgraph.flyway_schema_history WHERE type = 'SQL'"))
        .containsExactly("1");

    PostgresSql.run(
        database,
        "INSERT INTO dorisgraph.flyway_schema_history VALUES (9, '999', 'later', 'SQL', 'V999__later.sql', 1, 'x', now(), 1, true)");

    assertThatThrownBy(settings::open).hasMessageStartingWith("FORMAT_TOO_NEW");
  }

  @Test
  void aWrongSettingStopsStartUp() throws Exception {
    Relay dead = closing(new Relay(Servers.postgres().address()));
    dead.set(Relay.State.BROKEN);

    settings.adapter("postgres.user", "nobody").assertRefused("postgres", "user");
    settings.postgres("missing").assertRefused("postgres", "url");
    settings
        .adapter("postgres.url", "jdbc:postgresql://" + dead.address() + "/x")
        .assertRefused("postgres", "url");
    settings
        .adapter("postgres.url", "jdbc:postgresql://" + dead.address() + "/x?password=hunter2")
        .assertRefused("postgres", "url");
    settings.adapter("postgres.url", "mysql://x").assertRefused("postgres", "url");
    assertThat(
            command(
                    "serve",
                    "--port",
                    "0",
                    "--config",
                    settings
                        .adapter("postgres.password", "hunter2")
                        .save(folder.resolve("config.yaml"), Map.of()))
                .lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith("ADAPTER_UNAVAILABLE: the adapter postgres is not let in")
                    .contains("'password'"),
            line -> assertThat(line).isEqualTo("exit 1"));
  }

  private static int status(Served server, String script, String password) {
    return server
        .post(
            script,
            "Authorization",
            "Basic " + Base64.getEncoder().encodeToString(("o'ada:" + password).getBytes(UTF_8)))
        .statusCode();
  }
}
