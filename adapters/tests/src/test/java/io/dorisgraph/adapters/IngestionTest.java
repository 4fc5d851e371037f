package io.dorisgraph.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.layout.table.EventLog;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.server.Databases;
import io.dorisgraph.server.ServerProcess;
import io.dorisgraph.testservers.Relay;
import io.dorisgraph.testservers.Server;
import io.dorisgraph.testservers.Servers;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceAccessMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ResourceLock(value = Topics.BROKER, mode = ResourceAccessMode.READ)
@Order(1) // It waits the longest, so it must not be left to run alone at the end.
class IngestionTest extends AdapterTest {
  private static final String LETTERS = "ontology.dead-letter";

  private Topics topics;

  @BeforeEach
  void connect() {
    topics = closing(new Topics());
  }

  @ParameterizedTest
  @EnumSource
  void plainJsonAddsChangesAndRemoves(Databases.Engine engine) throws Exception {
    topics.send(
        "part",
        "{'id': 'a', 'name': 'Pumpe é', 'n': 1, 'gone': true}",
        "{'~id': 7.0, 'tags': ['x']}",
        "{'id': 'c'}",
        "{'id': 'd'}");
    topics.sendWithKey(
        "part", "keyed", "{'n': 5, '~exact': {'n': {'type': 'long', 'value': '5'}}}");
    topics.send(
        "uses",
        "{'id': 'e', '~from': 'a', '~to': 7, 'count': 2}",
        "{'source_id': 'a', 'target_id': 'keyed'}");
    DorisGraph graph = open(settings(engine));
    awaits(graph, "g.V('a').out('uses').id()", "7", "keyed");

    topics.send("part", "{'id': 'a', 'n': 2, 'gone': null}", "{'id': 'c', '~deleted': true}");
    topics.sendWithKey("part", "d", null);
    topics.send(
        "uses",
        "{'id': 'e', '~from': 'a', '~to': 'a'}",
        "{'source_id': 'a', 'target_id': 'keyed', '~deleted': true}");

    awaits(graph, "g.V('a').out('uses').id()", "a");
    awaits(graph, "g.V().hasLabel('part').id()", "a", "7", "keyed");
    assertThat(ask(graph, "g.V('a').valueMap().by(unfold())"))
        .containsExactly(Map.of("name", "Pumpe é", "n", 2));
    assertThat(ask(graph, "g.union(V('keyed').values('n'), E('e').values('count'))"))
        .containsExactlyInAnyOrder(5L, 2);
    assertThat(
            ask(graph, "g.V('a').call('dorisgraph.history').format('%{event} %{user} %{traceId}')"))
        .containsExactly("UPDATE kafka 0@5", "CREATE kafka 0@0");
  }

  @Test
  void debeziumsEnvelopesOfAnyTableAreRead() throws Exception {
    DorisGraph graph =
        open(
            settings(Databases.Engine.DUCKDB)
                .adapter("kafka.types.customer.id", "customer:{no}")
                .adapter("kafka.types.item.id", "item:{shop}/{no}")
                .adapter("kafka.types.bought.from", "customer:{customer}")
                .adapter("kafka.types.bought.to", "item:{shop}/{item}"));
    ask(graph, "g.call('dorisgraph.world.create', [name: 'other'])");
    topics.send(
        "customer",
        "{'before': null, 'after': {'no': 1, 'name': 'Ada', 'city': 'Oslo', 'notes': 'long'}, 'op': 'r', 'source': {'db': 'shop', 'table': 'customer'}}",
        "{'schema': {'type': 'struct'}, 'payload': {'before': null, 'after': {'no': 2}, 'op': 'c'}}",
        "{'before': {'no': 1, 'city': 'Oslo'}, 'after': {'no': 1, 'name': 'Ada L', 'notes': '__debezium_unavailable_value'}, 'op': 'u'}",
        "{'before': {'no': 2}, 'after': {'no': 3}, 'op': 'u'}",
        "{'after': {'no': 4}, 'op': 'c'}",
        "{'after': {'no': 5}, 'op': 'c'}",
        "{'before': {'no': 4}, 'after': null, 'op': 'd'}");
    topics.sendWithKey("customer", "{'schema': {}, 'payload': {'no': 5}}", null);
    topics.send("item", "{'after': {'shop': 'a', 'no': 1}, 'op': 'c'}");
    topics.send("bought", "{'after': {'customer': 1, 'shop': 'a', 'item': 1}, 'op': 'c'}");
    topics.send(
        "rows",
        "{'after': {'instance_id': 'x', 'object_type_id': 'site', 'world_id': 'other', 'attributes': {'a': 1, 'b': 1}}, 'op': 'c'}",
        "{'after': {'instance_id': 'x', 'object_type_id': 'site', 'world_id': 'other', 'attributes': '{\\'b\\': 2}', 'version': 2}, 'op': 'u'}");

    awaits(graph, "g.V().hasLabel('customer').id()", "customer:1", "customer:3");
    awaits(graph, "g.V('customer:1').out('bought').id()", "item:a/1");
    awaits(
        graph,
        "g.V('customer:1').valueMap().by(unfold())",
        Map.of("no", 1, "name", "Ada L", "notes", "long"));
    awaits(
        graph,
        "g.with('world', 'other').V().hasLabel('site').valueMap().by(unfold())",
        Map.of("b", 2));
    assertThat(topics.records(LETTERS)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void anEdgeIsInTheGraphWhileBothItsEndsAre(Databases.Engine engine) throws Exception {
    Settings settings = settings(engine);
    topics.send(
        "uses",
        "{'id': 'e', '~from': 'a', '~to': 'b', 'n': 1}",
        "{'id': 'f', '~from': 'a', '~to': 'c'}",
        "{'id': 'g', '~from': 'a', '~to': 'b'}");
    DorisGraph first = open(settings);
    awaits(first, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 3L);
    assertThat(contents(first, "g")).isEmpty();
    close(first);
    DorisGraph graph = open(settings);

    topics.send(
        "uses", "{'id': 'e', '~from': 'a', '~to': 'b', 'm': 2}", "{'id': 'g', '~deleted': true}");
    topics.send("part", "{'id': 'a'}", "{'id': 'b'}");
    awaits(
        graph,
        "g.E().project('id', 'n', 'm').by(id).by('n').by('m')",
        Map.of("id", "e", "n", 1, "m", 2));
    ask(graph, "g.addV('tool').property(id, 'c')");
    awaits(graph, "g.V('a').out().label()", "part", "tool");

    // Flink SQL writes an update so.
    topics.send("part", "{'before': {'id': 'a'}, 'after': null, 'op': 'd'}");
    awaits(graph, "g.E().count()", 0L);
    topics.send("part", "{'before': null, 'after': {'id': 'a', 'v': 2}, 'op': 'c'}");
    awaits(graph, "g.V().has('v', 2).outE().id()", "e", "f");
    awaits(graph, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 0L);
  }

  @Test
  void debeziumsDecimalsPlaceholdersAndBareKeysMeanWhatTheyStandFor() throws Exception {
    String schema =
        "{'fields': [{'field': 'after', 'fields': [{'field': 'price', 'name': 'org.apache.kafka.connect.data.Decimal', 'parameters': {'scale': '2'}}]}]}";
    String unchanged = "'__debezium_unavailable_value'";
    topics.send(
        "part",
        "{'schema': %s, 'payload': {'op': 'c', 'after': {'id': 1, 'instance_id': 'i', 'price': 'BNI=', 'tags': ['x']}}}"
            .formatted(schema),
        "{'op': 'u', 'after': {'id': 1, 'tags': [%s]}}".formatted(unchanged),
        "{'id': 2, 'instance_id': 'i'}",
        "{'id': 'e', 'source_id': 1, 'target_id': 2}",
        "{'op': 'd', 'before': {'id': 'e', 'source_id': '', 'target_id': ''}}",
        "{'instance_id': 'x', 'object_type_id': 'site', 'world_id': 'main', 'attributes': {'a': 1}}",
        "{'instance_id': 'x', 'object_type_id': 'site', 'world_id': 'main', 'attributes': %s}"
            .formatted(unchanged),
        "{'instance_id': 'y', 'object_type_id': 'site', 'world_id': 'main'}");
    topics.sendWithKey("part", "{'instance_id': 'y', 'world_id': 'main'}", null);
    DorisGraph graph = open(settings(Databases.Engine.DUCKDB));

    awaits(graph, "g.V().id()", "1", "2", "x");
    assertThat(ask(graph, "g.V(1, 'x').values('price', 'tags', 'a').asString()"))
        .containsExactlyInAnyOrder("12.34", "[x]", "1");
    assertThat(ask(graph, "g.E()")).isEmpty();
    assertThat(topics.records(LETTERS)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void anEdgeGetsItsEndsAsTheyAreNow(Databases.Engine engine) throws Exception {
    DorisGraph graph = open(settings(engine));
    topics.send("part", "{'id': 'a'}", "{'id': 'b'}", "{'id': 'c'}", "{'id': 'd'}");
    topics.send("uses", "{'id': 'e', '~from': 'a', '~to': 'a'}");
    awaits(graph, "g.E().id()", "e");
    topics.send("part", "{'id': 'd', '~deleted': true}");
    awaits(graph, "g.V().count()", 3L);
    topics.send("uses", "{'id': 'ad', '~from': 'a', '~to': 'd'}");
    awaits(graph, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 1L);

    ask(graph, "g.V('b', 'c').drop()");
    ask(graph, "g.addV('tool').property(id, 'b')");
    topics.send(
        "uses", "{'id': 'ab', '~from': 'a', '~to': 'b'}", "{'id': 'ac', '~from': 'a', '~to': 'c'}");

    awaits(graph, "g.E().id()", "e", "ab");
    assertThat(ask(graph, "g.E('ab').inV().label()")).containsExactly("tool");
    awaits(graph, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 2L);
  }

  @Test
  void aBacklogOfEdgesAndVerticesIsTakenInWhole() throws Exception {
    int size = 30_000;
    topics.sendAll(
        "next", size, Integer::toString, i -> "{'~from': %s, '~to': %s}".formatted(i, i + 1));
    topics.sendAll("part", size, Integer::toString, "{'id': %s}"::formatted);

    DorisGraph graph = open(settings(Databases.Engine.DUCKDB));

    awaits(graph, "g.V().hasLabel('part').out('next').dedup().count()", size - 1L);
    awaits(graph, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 1L);
  }

  @Test
  void anEdgeOutwaitsAnOutageIfItsEndIsInKafka() throws Exception {
    Settings settings = settings(Databases.Engine.DUCKDB);
    topics.send("part", "{'id': 'a'}");
    topics.send("uses", "{'id': 'e', '~from': 'a', '~to': 'b'}");
    DorisGraph first = open(settings);
    awaits(first, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 1L);
    close(first);
    topics.send("part", "{'id': 'b'}");

    awaits(open(settings.adapter("kafka.waitForEnds", "0s")), "g.E().id()", "e");
  }

  @Test
  void anEdgeWhoseEndNeverComesBecomesADeadLetter() throws Exception {
    topics.send("uses", "{'id': 'e', '~from': 'a', '~to': 'b', 'n': 1}");
    DorisGraph graph = open(settings(Databases.Engine.DUCKDB).adapter("kafka.waitForEnds", "1s"));

    eventually(() -> assertThat(topics.records(LETTERS)).hasSize(1));
    awaits(graph, "g.call('dorisgraph.kafka.status').select('waitingEdges')", 0L);
    ConsumerRecord<String, String> letter = topics.records(LETTERS).get(0);
    assertThat(Topics.header(letter, "reason")).contains("waited too long", "'a' and 'b'");

    topics.send(
        "uses", "{'id': 'a', '~label': 'part'}", "{'id': 'b', '~label': 'part'}", letter.value());
    awaits(graph, "g.V('a').outE('uses').values('n')", 1);
  }

  @Test
  void aBadMessageBecomesADeadLetterAndHoldsUpNoOther() throws Exception {
    Map<String, String> reasons =
        ImmutableMap.<String, String>builder()
            .put("{'id': 'x', ", "not valid JSON")
            .put("", "JSON")
            .put("[1]", "must be a JSON object")
            .put("{'name': 'no id'}", "the id is missing")
            .put("{'id': {'a': 1}}", "must be a number, or text")
            .put("{'id': '" + "x".repeat(300) + "'}", "LIMIT_EXCEEDED")
            .put("{'id': 'x', 'text': '\\ud800'}", "surrogate")
            .put("{'id': 'x', 'deep': " + "[".repeat(99) + "]".repeat(99) + "}", "64 deep")
            .put("{'id': 'x', '~odd': 1}", "starts with ~")
            .put("{'id': 'x', '~from': 'a'}", "both of its ends")
            .put("{'id': 'x', '~world': 'nowhere'}", "WORLD_NOT_FOUND")
            .put("{'id': 'tool'}", "has the label 'tool'")
            .put("{'id': 'x', 'shape': [1]}", "INVALID_ARGUMENT")
            .put("{'id': 'twin', 'mail': 'm'}", "against the unique index")
            .put("{'op': 't', 'before': null, 'after': null}", "none of c, r, u and d")
            .buildOrThrow();
    Settings settings = settings(Databases.Engine.DUCKDB);
    DorisGraph before = open(settings.with(DorisGraph.PASSIVE, true));
    ask(before, "g.addV('tool').property(id, 'tool')");
    ask(
        before,
        "g.call('dorisgraph.index.create', [type: 'unique', label: 'part', keys: ['mail']])");
    ask(before, "g.call('dorisgraph.index.create', [type: 'vector', key: 'shape', dim: 2])");
    close(before);
    topics.send("part", "{'id': 'first', 'mail': 'm'}");
    topics.send("part", reasons.keySet().toArray(String[]::new));
    topics.send("part", "{'id': 'last'}");

    awaits(open(settings), "g.V().hasLabel('part').id()", "first", "last");

    List<ConsumerRecord<String, String>> letters = topics.records(LETTERS);
    assertThat(letters).hasSameSizeAs(reasons.keySet());
    assertThat(letters)
        .allSatisfy(
            letter -> {
              String sent = letter.value().replace('"', '\'');
              assertThat(Topics.header(letter, "reason")).contains(reasons.get(sent));
              assertThat(Topics.header(letter, "topic")).endsWith("ontology.ingestion.part");
              assertThat(Topics.header(letter, "offset"))
                  .isEqualTo(Integer.toString(1 + List.copyOf(reasons.keySet()).indexOf(sent)));
            });
  }

  @Test
  void aDeadLetterThatItsTopicRefusesIsSentWithoutItsText() throws Exception {
    topics
        .admin
        .createTopics(
            List.of(
                new NewTopic(topics.prefix + LETTERS, 1, (short) 1)
                    .configs(Map.of("max.message.bytes", "2000"))))
        .all()
        .get();
    topics.send("part", new BigInteger(40_000, new Random(1)).toString(36), "{'id': 'a'}");

    awaits(open(settings(Databases.Engine.DUCKDB)), "g.V().id()", "a");
    assertThat(topics.records(LETTERS))
        .singleElement()
        .satisfies(letter -> assertThat(Topics.header(letter, "reason")).contains("too large"));
  }

  @Test
  void theRemovalOfAVertexWithMoreEdgesThanTheHeapHoldsBecomesADeadLetter() throws Exception {
    try (DorisGraph graph = Settings.embedded(folder.resolve("data")).open();
        BulkLoad load = store(graph).newLoad("main")) {
      load.addVertex("hub", "part", Attributes.NONE, 0);
      IntStream.rangeClosed(1, 200_000)
          .forEach(i -> load.addEdge(null, "uses", "hub", "hub", Attributes.NONE, i));
      load.publish((origin, field) -> "");
    }
    topics.send("part", "{'id': 'hub', '~deleted': true}", "{'id': 'next'}");
    String config = settings(Databases.Engine.DUCKDB).save(folder.resolve("config.yaml"), Map.of());

    try (ServerProcess server =
        ServerProcess.start(folder, List.of("-Xmx128m"), "--config", config)) {
      eventually(
          () -> assertThat(server.ask("g.V().id()")).containsExactlyInAnyOrder("hub", "next"));
    }

    assertThat(topics.records(LETTERS))
        .singleElement()
        .satisfies(
            letter -> assertThat(Topics.header(letter, "reason")).contains("half of the heap"));
  }

  @Test
  void aTopicThatIsMadeAnewIsReadFromItsStart() throws Exception {
    Settings settings = settings(Databases.Engine.DUCKDB);
    topics.send("part", "{'id': 'a'}");
    DorisGraph first = open(settings);
    awaits(first, "g.V().id()", "a");
    close(first);

    topics.delete("part");
    topics.send("part", "{'id': 'b'}", "{'id': 'c'}");

    awaits(open(settings), "g.V().id()", "a", "b", "c");
  }

  /** {@code -Dkafka.kills=30} is the long form. */
  @Test
  void killsNeitherLoseNorRepeatAChange() throws Exception {
    Settings settings = settings(Databases.Engine.DUCKDB);
    String config = settings.save(folder.resolve("config.yaml"), Map.of());
    Random random = new Random(1);
    int rounds = 0;
    for (int kill = 0; kill < Integer.getInteger("kafka.kills", 2); kill++) {
      try (ServerProcess server = ServerProcess.start(folder, List.of(), "--config", config)) {
        // Each kill comes after some rounds have been taken in, with one to three on their way.
        for (int taken = random.nextInt(2); taken >= 0; taken--) {
          String round = "g.V().has('round', " + rounds + ").limit(1)";
          sendRound(rounds++, 2_000);
          eventually(() -> assertThat(server.ask(round)).isNotEmpty());
        }
        for (int more = random.nextInt(3); more >= 0; more--) {
          sendRound(rounds++, 2_000);
        }
      }
    }

    assertEachRoundCountedOnce(open(settings), rounds, 2_000);
  }

  @Test
  void rebalancesBetweenServersNeitherLoseNorRepeatAChange() throws Exception {
    Settings settings = settings(Databases.Engine.STAND_IN);
    DorisGraph stays = open(settings);
    int rounds = 0;
    for (int visit = 0; visit < 2; visit++) {
      rounds = sendUntilSharedBy(1, stays, rounds);
      DorisGraph visitor = open(settings);
      rounds = sendUntilSharedBy(2, stays, rounds);
      // Each server has partitions now, so this round is whole only once both have written.
      sendRound(rounds, 30);
      awaits(stays, "g.V().has('round', " + rounds++ + ").count()", 30L);
      sendRound(rounds++, 30);
      close(visitor);
    }
    rounds = sendUntilSharedBy(1, stays, rounds);

    assertEachRoundCountedOnce(stays, rounds, 30);
  }

  @Test
  void aServerThatHasBeenOvertakenWritesNothingTwice() throws Exception {
    Settings settings = settings(Databases.Engine.STAND_IN);
    DorisGraph graph = open(settings);
    topics.send("part", "{'id': 'a', 'n': 0}");
    awaits(graph, "g.V().values('n')", 0);
    String position =
        Databases.texts(
                graph,
                "SELECT position_name FROM graph_position WHERE position_name LIKE 'kafka/%'")
            .get(0);

    // As a server does to which Kafka has given the partition, while this one still thinks it has
    // it.
    store(graph).positions().set(position, 2);
    topics.send("part", "{'id': 'a', 'n': 1}", "{'id': 'b'}");

    awaits(graph, "g.V().id()", "a", "b");
    assertThat(ask(graph, "g.V().values('n')")).containsExactly(0);
  }

  @Test
  void aLoginWorksAndAWrongSettingStopsStartUp() throws Exception {
    Settings guarded =
        settings(Databases.Engine.DUCKDB)
            .adapter("kafka.servers", Servers.kafka().guardedAddress())
            .adapter("kafka.client.security.protocol", "SASL_PLAINTEXT")
            .adapter("kafka.user", Server.USER)
            .adapter("kafka.password", Server.PASSWORD);
    Relay dead = closing(new Relay(Servers.kafka().address()));
    dead.set(Relay.State.BROKEN);

    guarded.adapter("kafka.password", "hunter2").assertRefused("kafka", "password");
    guarded.adapter("kafka.servers", dead.address()).assertRefused("kafka", "servers");
    guarded.adapter("kafka.servers", "no port").assertRefused("kafka", "servers");
    guarded.adapter("kafka.server", "x").assertRefused("kafka", "servers");
    guarded.adapter("kafka.client.linger", "5").assertRefused("kafka", "client");
    guarded.adapter("kafka.client.linger.ms", "soon").assertRefused("kafka", "client");
    guarded.adapter("kafka.types.uses.from", "a").assertRefused("kafka", "types");
    topics.send("part", "{'id': 'a'}");
    awaits(open(guarded), "g.V().id()", "a");
  }

  private Settings settings(Databases.Engine engine) {
    return Settings.of(databases, engine, folder)
        .kafka(topics.prefix)
        .adapter("kafka.publish", false);
  }

  /** A message that is lost leaves a key out, and one that is repeated turns the round back. */
  private void sendRound(int round, int vertices) throws Exception {
    topics.sendAll(
        "part", vertices, i -> "v" + i, i -> "{'round': %s, 'seen%1$s': true}".formatted(round));
  }

  /** Sends rounds until so many servers have partitions to read, and gives the next round. */
  private int sendUntilSharedBy(int servers, DorisGraph graph, int firstRound) {
    String group =
        topics.prefix + "dorisgraph-" + DatabaseIdentity.of(store(graph).tables()).name();
    AtomicInteger round = new AtomicInteger(firstRound);
    eventually(
        () -> {
          sendRound(round.getAndIncrement(), 30);
          assertThat(topics.partitionsOfMembers(group)).hasSize(servers).doesNotContain(0);
        });
    return round.get();
  }

  private void assertEachRoundCountedOnce(DorisGraph graph, int rounds, int vertices) {
    awaits(graph, "g.V().has('round', " + (rounds - 1) + ").count()", (long) vertices);
    assertThat(ask(graph, "g.V().properties().count()")).containsExactly((rounds + 1L) * vertices);
    Map<String, Integer> last = new HashMap<>();
    new EventLog(store(graph).tables())
        .inOrder(
            0,
            Long.MAX_VALUE,
            event -> {
              Attributes after = event.change().after().attributes();
              int round = (Integer) after.get("round").get(0).value();
              // No commit has skipped a message, not even one that a later commit has made up for.
              assertThat(after.asMap()).hasSize(round + 2);
              assertThat(round).isGreaterThan(last.getOrDefault(event.change().id(), -1));
              last.put(event.change().id(), round);
            });
    assertThat(last).hasSize(vertices);
  }

  private static void awaits(DorisGraph graph, String script, Object... expected) {
    eventually(() -> assertThat(ask(graph, script)).containsExactlyInAnyOrder(expected));
  }
}
