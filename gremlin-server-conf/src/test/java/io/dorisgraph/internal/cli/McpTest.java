package io.dorisgraph.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.server.DorisGraphServer;
import io.dorisgraph.server.Served;
import io.dorisgraph.server.ServerProcess;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command {@code mcp} as a process, asked by the official client. */
@Timeout(120)
@Tag("process")
class McpTest {
  @TempDir Path folder;
  private Served server;
  private McpSyncClient client;

  @AfterEach
  void stop() throws Exception {
    client.closeGracefully();
    if (server != null) {
      server.close();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aModelCanLearnTheSchemaAndReadButNotWrite(boolean isRemote) {
    start(isRemote, "--timeout", "3");

    assertThat(client.listTools().tools())
        .allMatch(tool -> tool.annotations().readOnlyHint())
        .map(McpSchema.Tool::name)
        .containsExactlyInAnyOrder("schema", "query", "explain", "search");
    assertThat(answer("schema", Map.of()))
        .contains(
            "vertex \"person\": 2",
            "\"age\": int, on 1, such as 36",
            "(person)-[knows]->(person): 1",
            "\"names\"",
            "\"trial\", a fork of \"main\"");
    assertThat(
            answer(
                "query",
                Map.of(
                    "query",
                    "g.V().has('name', who).out().values('name')",
                    "bindings",
                    Map.of("who", "Ada"))))
        .isEqualTo("\"Bob\"\n");
    assertThat(answer("query", Map.of("query", "g.V('nobody')", "world", "trial")))
        .isEqualTo("No results.");
    assertThat(answer("explain", Map.of("query", "g.V().out().count()"))).contains("SELECT");
    assertThat(answer("search", Map.of("query", "ada", "filter", Map.of("age", Map.of("gt", 30)))))
        .contains("\"id\":\"ada\"", "score");

    assertThat(answer("query", Map.of("query", "g.V().hasLabel('item').values('n')", "limit", 3)))
        .hasLineCount(4)
        .contains("first 3 results, and there are more");
    assertThat(answer("query", Map.of("query", "g.V().hasLabel('item')")))
        .hasSizeLessThan(31_000)
        .contains("a list of 40 numbers", "would pass 30000 characters");
    assertThat(answer("query", Map.of("query", "g.V().values('text').fold()")))
        .hasSizeLessThan(31_000)
        .contains("[Cut: this is 30000 of");
    assertThat(answer("query", Map.of("query", "g.V().order().by(label).label().toSet()")))
        .contains("item", "person");
    assertThat(answer("query", Map.of("query", "g.V().count().profile()"))).contains("TOTAL");

    assertThat(
            answer(
                "query",
                Map.of(
                    "query",
                    "MATCH ({name: $who})-->(b) RETURN b.name AS name",
                    "bindings",
                    Map.of("who", "Ada"))))
        .isEqualTo("{\"name\":\"Bob\"}\n");
    assertThat(answer("explain", Map.of("query", "MATCH (n:person) RETURN count(*)")))
        .contains("SELECT");
    assertThat(failure("query", "g.V().oot()")).contains("line 1, column 7");
    assertThat(failure("query", "g.inject(1).repeat(math('_ + 1')).until(is(0))"))
        .containsAnyOf("more than 3 seconds", "3000 ms");
    for (String write :
        List.of(
            "g.V().drop()",
            "MATCH (n) DETACH DELETE n",
            "CALL dorisgraph.world.drop({name: 'trial'})",
            "g.V().drop().iterate(); g.V()",
            "g.V(g.addV().id().next())",
            "g.V().where(property('x', 1))",
            "g.withoutStrategies(ReadOnlyStrategy).V().drop()",
            "g.withComputer().V().drop()",
            "g.with('pushdown', false).mergeV([name: 'x'])",
            "g.call('dorisgraph.world.drop', [name: 'trial'])",
            "g.call('dorisgraph.index.drop', [name: 'names'])",
            "g.call('dorisgraph.algo.pageRank', [write: 'rank'])",
            "g.io('copy.json').write()")) {
      assertThat(failure("query", write))
          .as(write)
          .containsAnyOf("READ_ONLY", "FORBIDDEN", "read only");
    }
    assertThat(
            client
                .callTool(new McpSchema.CallToolRequest("query", Map.of("gremlin", "g.V()")))
                .isError())
        .isTrue();
    assertThat(answer("query", Map.of("query", "g.V().count()"))).isEqualTo("202\n");
    assertThat(folder.resolve("copy.json")).doesNotExist();
    assertThat(failure("query", "g.call('dorisgraph.query.cancel', [id: 'x'])"))
        .contains("READ_ONLY");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void allowedWritesAreCommittedWholeHoweverFewResultsAreShown(boolean isRemote) {
    start(isRemote, "--allow-writes");

    assertThat(answer("query", Map.of("query", "g.V().property('seen', true).id()", "limit", 1)))
        .hasLineCount(2);
    assertThat(failure("query", "g.addV('half').fail('no')")).contains("no");
    assertThat(failure("query", "g.addV('half').iterate(); g.inject(1).fail('stop')"))
        .contains(isRemote ? "separately" : "stop");
    answer(
        "query",
        Map.of(
            "query",
            "g.call('dorisgraph.index.create', [type: 'unique', label: 'item', keys: 'n'])"));
    assertThat(call("query", Map.of("query", "g.V().property('n', 1).id()", "limit", 1), true))
        .contains("DUPLICATE_KEY");

    assertThat(answer("query", Map.of("query", "g.V().groupCount().by(has('seen').count())")))
        .isEqualTo("{\"1\":202}\n");
  }

  private void start(boolean isRemote, String... options) {
    DorisGraph graph = DorisGraph.open(folder.resolve("dorisgraph-data"));
    graph
        .addVertex(T.id, "ada", T.label, "person", "name", "Ada", "age", 36)
        .addEdge("knows", graph.addVertex(T.id, "bob", T.label, "person", "name", "Bob"));
    for (int i = 0; i < 200; i++) {
      graph.addVertex(
          T.label, "item", "n", i, "text", "x".repeat(500), "v", Collections.nCopies(40, 0.5));
    }
    graph.tx().commit();
    DorisServices.createTextIndex("names", "name").on(graph.traversal()).iterate();
    DorisServices.fork("trial").on(graph.traversal()).iterate();

    ProcessBuilder command =
        ServerProcess.command(folder, List.of(), ObjectArrays.concat("mcp", options));
    if (isRemote) {
      DorisGraphServer started = DorisGraphServer.start(Map.of("g", graph), Map.of("port", 0));
      server = new Served(started.uri(), started);
      command.command().addAll(List.of("--remote", started.uri().toString()));
    } else {
      graph.close();
    }
    StdioClientTransport transport =
        new StdioClientTransport(
            ServerParameters.builder(command.command().get(0))
                .args(command.command().stream().skip(1).toList())
                .build(),
            McpJsonDefaults.getMapper()) {
          @Override
          protected ProcessBuilder getProcessBuilder() {
            return new ProcessBuilder().directory(folder.toFile());
          }
        };
    client =
        McpClient.sync(transport)
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    assertThat(client.initialize().instructions()).contains("Gremlin");
  }

  private String answer(String tool, Map<String, Object> arguments) {
    return call(tool, arguments, false);
  }

  private String failure(String tool, String query) {
    return call(tool, Map.of("query", query), true);
  }

  private String call(String tool, Map<String, Object> arguments, boolean fails) {
    McpSchema.CallToolResult result =
        client.callTool(new McpSchema.CallToolRequest(tool, arguments));
    String text = ((McpSchema.TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as("%s: %s", arguments, text).isEqualTo(fails);
    return text;
  }
}
