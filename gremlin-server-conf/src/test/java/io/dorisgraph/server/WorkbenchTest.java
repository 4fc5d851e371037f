package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.dorisgraph.DorisGraph;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the server gives the workbench. Its page is tested in a browser, in client-tests. */
class WorkbenchTest {
  private static final JsonMapper JSON = new JsonMapper();

  @TempDir static Path folder;
  private static Served server;

  @BeforeAll
  static void start() {
    server = Served.start(DorisGraph.open(folder.resolve("data")), Map.of());
    server.ask(
        "g.inject(1..2500).unfold().as('n').addV('item').property('n', select('n')).iterate()");
    server.ask("g.call('dorisgraph.world.create', [name: 'own'])");
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @Test
  void itsFilesAreForAnyoneAndNoOthersAre() {
    HttpResponse<String> page = server.get("/ui/", "Sec-Fetch-Site", "cross-site");
    assertThat(page.body()).contains("<title>DorisGraph");
    assertThat(page.headers().firstValue("Content-Security-Policy"))
        .get()
        .asString()
        .contains("default-src 'self'");
    assertThat(server.get("/ui").headers().firstValue("Location")).contains("ui/");
    assertThat(server.get("/ui/words.json").body())
        .contains("\"hasLabel\"", "\"within\"", "\"startingWith\"");
    for (String path :
        List.of(
            "Assets.class",
            "../../../../../gremlin-server.yaml",
            "lib/",
            "lib/other.js",
            "%2e%2e/x.js")) {
      assertThat(server.get("/ui/" + path).statusCode()).as(path).isEqualTo(404);
    }
    assertThat(server.get("/ui/query?gremlin=g.V()", "Sec-Fetch-Site", "cross-site").statusCode())
        .isEqualTo(403);
  }

  @Test
  void cypherComesWithItsPlan() throws IOException {
    String query = "MATCH (i:item) WHERE i.n > 2498 RETURN i";
    JsonNode answer = ask(server, query);
    assertThat(answer.path("rows")).hasSize(2);
    assertThat(answer.at("/plan/place/world").asText()).isEqualTo("main");
    assertThat(server.post(query).body()).contains("2499", "2500");
  }

  @Test
  void resultsAreCutByTheirNumberTheirElementsAndTheirText() throws IOException {
    assertThat(ask(server, "g.V().limit(1000)").path("cut").isNull()).isTrue();
    JsonNode many = ask(server, "g.V()");
    assertThat(many.path("cut").asText()).isEqualTo("1,000 results");
    assertThat(many.path("rows")).hasSize(1_000);

    JsonNode folded = ask(server, "g.V().group().by(label)");
    assertThat(folded.path("cut").asText()).isEqualTo("2,000 vertices and edges");
    assertThat(folded.path("elements")).hasSize(2_000);

    JsonNode wordy = ask(server, "g.V().constant('" + "x".repeat(5_000) + "').fold()");
    assertThat(wordy.path("cut").asText()).isEqualTo("2,000,000 characters");
    assertThat(wordy.path("json").asText()).hasSizeLessThan(2_100_000);
  }

  @Test
  void aCutNeverCutsAWrite() throws IOException {
    JsonNode answer = ask(server, "g.V().property('seen', true)");
    assertThat(answer.path("rows")).hasSize(1_000);
    assertThat(answer.path("written").toString()).isEqualTo("[\"main\"]");
    assertThat(server.ask("g.V().has('seen').count()")).containsExactly(2_500L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          $.addV().next()                                    | own  | own
          $.addV().toList()                                  | own  | own
          $.V().count().next()                               | own  |
          $.V().explain()                                    | own  |
          $.addV().iterate(); g.V().count()                  | main | own
          g.V().limit(1).property('k', 1); $.addV().next()   | own  | main own
          $.addV(); g.tx().commit(); g.V().count().next()    | main | own
          $.addV(); g.tx().rollback(); g.V().count()         | main |
          """)
  void theAnswerNamesTheWorldOfItsResultsAndThoseOfItsWrites(
      String script, String read, String written) throws IOException {
    JsonNode answer = ask(server, script.replace("$", "g.with('world', 'own')"));

    assertThat(answer.at("/plan/place/world").asText()).as(answer.toString()).isEqualTo(read);
    assertThat(answer.path("written").valueStream().map(JsonNode::asText))
        .containsExactly(written == null ? new String[0] : written.split(" ", -1));
  }

  @Test
  void elementsAreFoundWithinAnyResult() throws IOException {
    for (String ending :
        List.of(
            "path()",
            "tree()",
            "group().by(identity())",
            "groupCount().unfold()",
            "project('v')",
            "fold()")) {
      assertThat(ask(server, "g.V().has('n', 7)." + ending).at("/elements/0/label").asText())
          .as(ending)
          .isEqualTo("item");
    }
  }

  @Test
  void aServerThatRequiresAWorldStillListsThem() throws Exception {
    try (Served strict =
        Served.start(
            DorisGraph.open(
                new MapConfiguration(
                    Map.of(
                        DorisGraph.DATA,
                        folder.resolve("strict").toString(),
                        DorisGraph.WORLD_REQUIRED,
                        true))),
            Map.of())) {
      assertThat(ask(strict, "g.call('dorisgraph.world.list')").path("json").asText())
          .contains("main");
      assertThat(ask(strict, "g.call('--list')").path("json").asText())
          .contains("dorisgraph.schema");
      assertThat(ask(strict, "g.V()").path("message").asText())
          .startsWith("WORLD_CONTEXT_REQUIRED");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
   a.csv    | --no-infer      | Would load 1 vertices
   ../a.csv | --no-infer      | is no plain name
   a.csv    | @a.csv          | Unmatched argument
   a.csv    | --rejects=r.csv | Unknown option
   a.csv    | --type=id=int,n=date | a.csv, line 2
   """)
  void anUploadNamesNoFileOfTheServer(String name, String option, String answer) {
    ObjectNode body = JSON.createObjectNode().put("dryRun", true);
    body.putArray("options").add(option);
    body.putArray("files")
        .addObject()
        .put("name", name)
        .put("content", "id,n\nnew,1\n".getBytes(UTF_8));

    assertThat(
            Served.send(
                    server
                        .request("/load/files")
                        .POST(HttpRequest.BodyPublishers.ofString(body.toString())))
                .body())
        .contains(answer)
        .doesNotContain("dorisgraph-upload");
  }

  private static JsonNode ask(Served server, String script) throws IOException {
    String body = JSON.createObjectNode().put("gremlin", script).toString();
    return JSON.readTree(
        Served.send(server.request("/ui/query").POST(HttpRequest.BodyPublishers.ofString(body)))
            .body());
  }
}
