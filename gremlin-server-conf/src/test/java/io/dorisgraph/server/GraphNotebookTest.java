package io.dorisgraph.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests of the forms that graph-notebook 5.3 sends, with gremlinpython 3.7 and over HTTP. */
class GraphNotebookTest {
  private static final String PYTHON = "NotAvailable Gremlin-Python.3.7.2 3.11.7 Linux.6.1 x86_64";

  @TempDir static Path folder;
  private static Served server;

  @BeforeAll
  static void start() {
    server =
        Served.start(
            new Databases().openWithoutIndex(Databases.Engine.DUCKDB, folder),
            Map.of("gremlinPool", 1));
    server.ask(Town.SCRIPT);
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @Test
  void drawsPathsWithDatesThatItsDriverCanRead() {
    List<Object> paths =
        Town.compiled(
            server,
            "g.V('ada').outE('livesIn').inV().path().by(elementMap())",
            script -> submit(PYTHON, script));

    assertThat(paths)
        .singleElement()
        .isInstanceOfSatisfying(
            org.apache.tinkerpop.gremlin.process.traversal.Path.class,
            path -> {
              assertThat(path.<Map<?, ?>>get(0).get("born")).isEqualTo(Town.ADAS_BIRTH);
              assertThat(path.<Map<?, ?>>get(2).get("name")).isEqualTo("The Quay");
            });
  }

  @ParameterizedTest
  @CsvSource({
    PYTHON + ", g:Date",
    "Python/3.11 aiohttp/3.9.1, g:Date",
    "Node.js/22, g:Date",
    "shop Gremlin-Java.NotAvailable 17 Linux.6.1 amd64, g:Date",
    "shop Gremlin-Python.3.8.0 3.7.1 Linux.3.1 x86_64, gx:OffsetDateTime",
    "shop gremlin-dotnet.3.8.1 8.0 Linux.6.1 X64, gx:OffsetDateTime",
    "shop Gremlin-Go.3.10.0 go1.25 linux.NotAvailable amd64, gx:OffsetDateTime"
  })
  void eachDriverGetsTheDatesOfItsRelease(String userAgent, String type) {
    assertThat(submit(userAgent, "g.V('ada').values('born')")).contains("\"" + type + "\"");
  }

  @Test
  void seedsWithChainsOfHundredsOfSteps() {
    String vertices =
        IntStream.range(0, 140)
            .mapToObj(
                i ->
                    ".addV(\"stop\").property(id,\"s%d\").property(\"number\",%d,).property(\"built\",datetime('2020-01-02T03:04:05'))"
                        .formatted(i, i))
            .collect(joining("", "g", ""));
    String edges =
        IntStream.range(0, 139)
            .mapToObj(
                i ->
                    ".addE(\"next\").property(id,\"n%d\").from(V(\"s%d\")).to(V(\"s%d\"))"
                        .formatted(i, i, i + 1))
            .collect(joining("", "g", ""));
    long before = server.metric("dorisgraph_statements_total");

    assertThat(Town.results(submit(PYTHON, vertices))).hasSize(1);
    assertThat(Town.results(submit(PYTHON, edges))).hasSize(1);

    assertThat(server.metric("dorisgraph_statements_total") - before).isLessThan(40);
    assertThat(server.ask("g.V().hasLabel('stop').out('next').values('number').sum()"))
        .extracting(sum -> ((Number) sum).intValue())
        .containsExactly(139 * 140 / 2);
  }

  @Test
  void saysThatItIsHealthy() throws IOException {
    JsonNode status = json(server.get("/status"));

    assertThat(status.at("/status").asText()).isEqualTo("healthy");
    assertThat(status.at("/gremlin/version").asText()).startsWith("tinkerpop-3.8");
  }

  @Test
  void listsAndCancelsQueriesWhileEveryWorkerIsBusy() throws IOException {
    CompletableFuture<?> running = server.start("g.inject(1).repeat(identity())");
    await().until(() -> json(status("")).at("/runningQueryCount").asInt() == 1);
    CompletableFuture<?> waiting = server.start("g.inject(2)");
    await().until(() -> json(status("")).at("/acceptedQueryCount").asInt() == 2);

    JsonNode queries = json(status("")).get("queries");
    String id = queries.at("/0/queryId").asText();
    assertThat(queries.findValuesAsText("queryString"))
        .containsExactly("g.inject(1).repeat(identity())");
    assertThat(json(status("includeWaiting=True")).get("queries")).hasSize(2);
    assertThat(json(status("queryId=" + id)).at("/queryEvalStats/cancelled")).hasToString("false");
    assertThat(status("cancelQuery=True").body()).contains("INVALID_ARGUMENT", "needs the queryId");
    assertThat(status("queryId=%zz").body()).contains("INVALID_ARGUMENT", "URL-encoded");

    assertThat(json(status("queryId=" + id + "&cancelQuery=True")).get("status").asText())
        .isEqualTo("200 OK");
    assertThat(running.handle((results, failure) -> failure).join())
        .hasMessageContaining("CANCELLED");
    assertThat(waiting.join().toString()).contains("object=2");
  }

  @Test
  void explainsWithoutRunning() {
    HttpResponse<String> plan =
        report("explain", script("g.V().out('knows').coin(0.5)").put("explain.mode", "dynamic"));
    ObjectNode bound = script("g.V(who).drop()");
    bound.putObject("bindings").put("who", "ada");

    assertThat(plan.headers().firstValue("Content-Type")).hasValue("text/plain; charset=utf-8");
    assertThat(plan.body()).contains("Neptune Gremlin Explain", "entity_edge", "CoinStep");
    assertThat(report("explain", bound).body()).contains("DropStep");
    assertThat(report("explain", script("MATCH (a)-[:knows]->(b) DETACH DELETE a")).body())
        .contains("entity_edge");
    assertThat(server.ask("g.V('ada')")).hasSize(1);
  }

  @Test
  void profilesWithTheFiguresThatItLooksFor() {
    ObjectNode body =
        script("g.V('ada').out('knows').values('name').order()")
            .put("profile.results", true)
            .put("profile.chop", 9)
            .put("profile.serializer", "application/vnd.gremlin-v3.0+json")
            .put("profile.indexOps", false);

    assertThat(report("profile", body).body())
        .contains("Neptune Gremlin Profile", "\nCount: 2\n", "\nOutput: [Bob, Cyd\n", "entity_edge")
        .containsPattern("\nQuery Execution: \\d+\\.\\d+\n");
    assertThat(report("profile", body.put("profile.results", false)).body())
        .contains("\nCount: 2\n")
        .doesNotContain("Bob");
    assertThat(report("profile", body.put("profile.chop", "much")).body())
        .contains("INVALID_ARGUMENT: the field 'profile.chop'");

    assertThat(
            report("profile", script("MATCH ({`~id`: 'ada'})-[:knows]->(b) RETURN b.name")).body())
        .contains("\nCount: 2\n", "Bob");
    assertThat(report("profile", script("g.addV('profiled')")).body()).contains("\nCount: 1\n");
    assertThat(server.ask("g.V().hasLabel('profiled')")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"explain", "profile"})
  void aReportRunsNoCodeAndKeepsTheLimits(String kind) {
    Path file = folder.resolve("written.json");

    assertThat(report(kind, script("1 + 1").put("language", "gremlin-groovy")).body())
        .contains("FORBIDDEN");
    assertThat(report(kind, script("g.io('" + file + "').write()")).body()).contains("FORBIDDEN");
    assertThat(file).doesNotExist();
    for (String invalid :
        List.of("System.nanoTime()", "g.tx().commit()", "g.V(g.addV().next())", "g.V(); g.E()")) {
      assertThat(report(kind, script(invalid)).body()).contains("INVALID_ARGUMENT");
    }
    assertThat(
            report(kind, script("g.V()." + "not(".repeat(200) + "out()" + ")".repeat(200))).body())
        .contains("LIMIT_EXCEEDED", "maxNesting");
  }

  /** Each cell has a connection of its own. */
  private static String submit(String userAgent, String script) {
    ObjectNode arguments = script(script);
    arguments.putObject("aliases").put("g", "g");
    try (RawSocket socket = new RawSocket(server.uri)) {
      socket.upgrade("User-Agent: " + userAgent);
      socket.submit("application/vnd.gremlin-v3.0+json", arguments);
      return socket.receive().toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ObjectNode script(String script) {
    return JsonNodeFactory.instance.objectNode().put("gremlin", script);
  }

  /** It names no type for these bodies. */
  private static HttpResponse<String> report(String kind, ObjectNode body) {
    return Served.send(
        server.request("/gremlin/" + kind).POST(BodyPublishers.ofString(body.toString())));
  }

  private static HttpResponse<String> status(String form) {
    return Served.send(
        server
            .request("/gremlin/status", "Content-Type", "application/x-www-form-urlencoded")
            .POST(BodyPublishers.ofString(form)));
  }

  private static JsonNode json(HttpResponse<String> response) throws IOException {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return new JsonMapper().readTree(response.body());
  }
}
