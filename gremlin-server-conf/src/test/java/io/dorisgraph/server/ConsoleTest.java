package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.dorisgraph.DorisGraph;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real Gremlin Console, as a process of its own. */
@Timeout(120)
@Tag("process")
class ConsoleTest {
  @TempDir Path folder;

  @Test
  void sendsBytecodeScriptsAndSessions() throws Exception {
    try (Served server = Served.start(DorisGraph.open(folder.resolve("data")), Map.of())) {
      server.ask(Town.SCRIPT);
      Files.writeString(
          folder.resolve("remote.yaml"),
          """
          hosts: [127.0.0.1]
          port: %d
          serializer:
            className: org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1
            config: {serializeResultToString: true}
          """
              .formatted(server.uri.getPort()));

      String output =
          console(
              server,
              """
              g.V('ada').values('born')
              g.addV('typed').iterate()
              :remote connect tinkerpop.server remote.yaml
              :> g.V('ada').outE('livesIn').inV().path()
              :remote connect tinkerpop.server remote.yaml session
              :remote console
              g.addV('kept').label()
              g.tx().commit()
              g.addV('undone').label()
              g.tx().rollback()
              g.V().map { it.get() }
              n
              """);

      assertThat(output)
          .containsSubsequence(
              "==>1990-05-01T08:00+02:00",
              "==>path[v[ada], e[l1][ada-livesIn->quay], v[quay]]",
              "==>kept",
              "==>undone",
              "INVALID_ARGUMENT: line 1");
      assertThat(server.ask("g.V().hasLabel('typed', 'kept', 'undone').label()"))
          .containsExactlyInAnyOrder("typed", "kept");
    }
  }

  @Test
  void aTransactionStaysInTheWorldThatTheCommandNames() throws Exception {
    try (Served server = Served.start(DorisGraph.open(folder.resolve("data")), Map.of())) {
      server.ask("g.addV('kept')");
      server.ask("g.call('dorisgraph.world.fork', [name: 'f'])");

      console(
          server, "tx = g.tx()\ntx.begin().V().drop().iterate()\ntx.commit()\n", "--world", "f");

      assertThat(server.ask("g.V().label()")).containsExactly("kept");
      assertThat(server.ask("g.with('world', 'f').V()")).isEmpty();
    }
  }

  private String console(Served server, String input, String... options) throws Exception {
    String[] command = {"console", "--remote", server.uri.toString()};
    Process console =
        ServerProcess.command(
                folder, List.of(), ObjectArrays.concat(command, options, String.class))
            .redirectErrorStream(true)
            .redirectInput(Files.writeString(folder.resolve("input"), input).toFile())
            .start();
    String output = new String(console.getInputStream().readAllBytes(), UTF_8);
    assertThat(console.waitFor()).as(output).isZero();
    return output;
  }
}
