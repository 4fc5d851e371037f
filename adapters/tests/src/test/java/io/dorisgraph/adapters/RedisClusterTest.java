package io.dorisgraph.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.HostAndPort;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.server.Databases;
import io.dorisgraph.testservers.RedisNode;
import io.dorisgraph.testservers.Server;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

class RedisClusterTest extends AdapterTest {
  private static final int VERTICES = 20;

  @Test
  void entriesAreSpreadOverTheNodesAndReadBackFromAll() {
    RedisNode seed = closing(RedisNode.start());
    RedisNode other = closing(RedisNode.start());
    List<RedisCommands<String, String>> nodes = List.of(connect(seed), connect(other));
    Settings settings =
        Settings.of(databases, Databases.Engine.STAND_IN, folder)
            .redis()
            .with(DorisGraph.EXECUTOR, "sql")
            .adapter("redis.url", seed.server().address());
    assertThatThrownBy(settings.adapter("redis.url", seed.server().address() + "/1")::open)
        .message()
        .contains("cluster mode", "'url'")
        .doesNotContain("'password'");

    nodes.get(0).clusterAddSlots(IntStream.range(0, SlotHash.SLOT_COUNT / 2).toArray());
    nodes
        .get(1)
        .clusterAddSlots(IntStream.range(SlotHash.SLOT_COUNT / 2, SlotHash.SLOT_COUNT).toArray());
    meet(nodes.get(0), other);
    eventually(
        () -> assertThat(nodes).allMatch(node -> node.clusterInfo().contains("cluster_state:ok")));
    DorisGraph writer = open(settings);
    String ids =
        IntStream.range(0, VERTICES)
            .mapToObj(i -> "'v" + i + "'")
            .collect(Collectors.joining(", "));
    IntStream.range(0, VERTICES)
        .forEach(
            i ->
                writer
                    .traversal()
                    .addV()
                    .property(T.id, "v" + i)
                    .addE("self")
                    .property("n", i)
                    .iterate());
    writer.tx().commit();
    DorisGraph first = open(settings);
    DorisGraph second = open(settings);

    assertReadsTwice(first, ids);
    eventually(
        () ->
            assertThat(nodes.get(0).dbsize() + nodes.get(1).dbsize())
                .isGreaterThanOrEqualTo(VERTICES));
    assertThat(nodes).allMatch(node -> node.dbsize() > 0);
    // No commit tells of this, so the rows can only come from Redis.
    store(first).tables().engine().execute("DELETE FROM entity_edge WHERE world_id = 'main'");
    assertReadsTwice(second, ids);
  }

  /** Steps in the JVM ask for the edges of all the vertices at once, with an entry for each. */
  private static void assertReadsTwice(DorisGraph graph, String ids) {
    for (int request = 0; request < 2; request++) {
      assertThat(ask(graph, "g.with('pushdown', false).V(" + ids + ").outE().values('n')"))
          .hasSize(VERTICES);
    }
  }

  private RedisCommands<String, String> connect(RedisNode node) {
    HostAndPort address = node.server().address();
    RedisURI uri =
        RedisURI.Builder.redis(address.getHost(), address.getPort())
            .withPassword(Server.PASSWORD)
            .build();
    return closing(RedisClient.create(uri)).connect().sync();
  }

  /** Lettuce's own method takes no port for the bus. */
  private static void meet(RedisCommands<String, String> node, RedisNode other) {
    HostAndPort address = other.server().address();
    node.dispatch(
        CommandType.CLUSTER,
        new StatusOutput<>(StringCodec.UTF8),
        new CommandArgs<>(StringCodec.UTF8)
            .add("MEET")
            .add(address.getHost())
            .add(address.getPort())
            .add(other.busPort()));
  }
}
