package io.dorisgraph.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.net.HostAndPort;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.server.Databases;
import io.dorisgraph.testservers.Relay;
import io.dorisgraph.testservers.Server;
import io.dorisgraph.testservers.Servers;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two servers on the stand-in. */
class RedisTest extends AdapterTest {
  private static final String SUM = "g.V().values('n').sum()";

  private RedisCommands<String, String> redis;
  private Settings settings;

  @BeforeEach
  void connect() {
    HostAndPort address = Servers.redis().address();
    redis =
        closing(
                RedisClient.create(
                    RedisURI.Builder.redis(address.getHost(), address.getPort())
                        .withPassword(Server.PASSWORD)
                        .build()))
            .connect()
            .sync();
    settings =
        Settings.of(databases, Databases.Engine.STAND_IN, folder)
            .redis()
            .with(DorisGraph.EXECUTOR, "sql");
  }

  @Test
  void whatOneServerHasReadTheOtherNeedNot() {
    DorisGraph first = open(settings);
    ask(
        first,
        "g.addV('part').property(id, 'a').property('n', 0.1d).property('at', datetime('2026-01-02T03:04:05+02:00')).as('a').addV('part').property(id, 'b').property('n', 7L).addE('uses').to('a')");
    DorisGraph second = open(settings);
    List<String> scripts =
        List.of(
            "g.V().order().by(id).valueMap()",
            "g.V().hasLabel('part').values('n').max()",
            "g.V('a')",
            "g.call('dorisgraph.schema')");
    List<List<Object>> answers = scripts.stream().map(script -> ask(first, script)).toList();

    eventually(
        () ->
            assertThat(keys(first))
                .extracting(key -> key.substring(0, key.indexOf(':')))
                .contains("instance", "schema", "query"));
    assertThat(keys(first))
        .allSatisfy(
            key -> {
              long minutes = key.startsWith("instance") ? 5 : key.startsWith("schema") ? 30 : 1;
              assertThat(key)
                  .matches(
                      "\\w+:"
                          + store(first).tables().format().databaseId()
                          + ":main:1-\\w{8}:\\w{64}");
              assertThat(redis.ttl(key)).isBetween(60 * minutes - 30, 60 * minutes);
              assertThat(redis.get(key)).startsWith("[");
            });
    // No commit tells of this, so only a server that reads the tables can see it.
    store(first).tables().engine().execute("DELETE FROM entity_common WHERE world_id = 'main'");
    assertThat(scripts.stream().map(script -> ask(second, script)))
        .containsExactlyElementsOf(answers);
    assertThat(ask(second, "g.with('cache', false).V('a')")).isEmpty();
  }

  @Test
  void aCommitOnOneServerIsSeenAtOnceOnTheOther() {
    List<DorisGraph> servers = List.of(open(settings), open(settings));
    ask(servers.get(0), "g.addV('part').property(id, 'a').property('n', 0)");
    ask(servers.get(0), "g.call('dorisgraph.world.fork', [name: 'fork'])");

    for (int n = 1; n <= 4; n++) {
      ask(servers.get(n % 2), "g.V('a').property('n', %s).property('key%1$s', 1)".formatted(n));
      for (DorisGraph server : Iterables.concat(servers, Lists.reverse(servers))) {
        assertReads(server, n);
        assertThat(ask(server, "g.call('dorisgraph.schema').select('keys').count(local)"))
            .containsExactly(n + 1L);
        assertThat(ask(server, "g.with('world', 'fork').V('a').values('n')")).containsExactly(0);
        assertThat(ask(server, "g.with('asOf', 1).V('a').values('n')")).containsExactly(0);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STALLED", "BROKEN"})
  void answersStayRightWhileRedisIsSlowOrDown(Relay.State trouble) throws IOException {
    Relay relay = closing(new Relay(Servers.redis().address()));
    DorisGraph cutOff =
        open(settings.adapter("redis.url", relay.address()).adapter("redis.timeoutMillis", 200));
    DorisGraph other = open(settings);
    ask(cutOff, "g.addV('part').property(id, 'a').property('n', 1)");
    assertReads(other, 1);

    relay.set(trouble);
    ask(cutOff, "g.V('a').property('n', 2)");
    assertReads(other, 2);
    ask(other, "g.V('a').property('n', 3)");
    assertReads(cutOff, 3);

    relay.set(Relay.State.OPEN);
    AtomicInteger n = new AtomicInteger(3);
    eventually(
        () -> {
          ask(other, "g.V('a').property('n', " + n.incrementAndGet() + ")");
          assertReads(cutOff, n.get());
          assertThat(keys(cutOff)).anyMatch(key -> key.contains(":main:" + n + "-"));
        });
  }

  @Test
  void aDamagedEntryCountsAsMissing() {
    DorisGraph first = open(settings);
    ask(first, "g.addV('part').property(id, 'a').property('n', 1)");
    assertReads(first, 1);
    eventually(() -> assertThat(keys(first)).hasSizeGreaterThan(1));

    for (String damage : List.of("\u00ac\u00ed", "[[]]", "null")) {
      keys(first).forEach(key -> redis.set(key, damage));
      assertReads(open(settings), 1);
    }
  }

  @Test
  void otherProgramsRowsLagNoLongerThanWithOneLevel() {
    DorisGraph graph =
        open(
            new Settings(databases.create(Databases.Engine.STAND_IN, folder, Writers.SHARED))
                .redis()
                .with(DorisGraph.EXECUTOR, "sql")
                .with(DorisGraph.CACHE_TTL_SECONDS, 60));
    ask(graph, "g.addV('part').property(id, 'a').property('n', 1)");
    assertReads(graph, 1);

    eventually(
        () ->
            assertThat(keys(graph))
                .isNotEmpty()
                .allSatisfy(key -> assertThat(redis.ttl(key)).isLessThanOrEqualTo(30)));
  }

  @Test
  void aWrongSettingStopsStartUp() throws IOException {
    Relay dead = closing(new Relay(Servers.redis().address()));
    dead.set(Relay.State.BROKEN);

    settings.adapter("redis.password", "hunter2").assertRefused("redis", "password");
    settings.adapter("redis.url", dead.address()).assertRefused("redis", "url");
    settings.adapter("redis.url", "http://" + dead.address()).assertRefused("redis", "url");
    settings
        .adapter("redis.url", "redis://:hunter2@" + dead.address())
        .assertRefused("redis", "url");
    settings.adapter("redis.timeoutMillis", "soon").assertRefused("redis", "timeoutMillis");
    assertThatThrownBy(settings.adapter("reddis.url", "x")::open)
        .hasMessageContaining("no adapter 'reddis' on the class path, which has 'redis'");
  }

  private static void assertReads(DorisGraph graph, int n) {
    assertThat(((Number) ask(graph, SUM).get(0)).intValue()).isEqualTo(n);
    assertThat(((Vertex) ask(graph, "g.V('a')").get(0)).<Integer>value("n")).isEqualTo(n);
    graph.tx().rollback();
  }

  private List<String> keys(DorisGraph graph) {
    return redis.keys("*:" + store(graph).tables().format().databaseId() + ":*");
  }
}
