package io.dorisgraph.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Requests of the forms that graph-explorer 3.2 sends, through its proxy and from its page. */
class GraphExplorerTest {
  private static final String PAGE = "http://explorer.example.test";
  private static final String GRAPHSON = "application/vnd.gremlin-v3.0+json";
  private static final String[] PROXY = {"User-Agent", "graph-explorer/3.2.2"};
  private static final String[] BROWSER = {
    "User-Agent", "Mozilla/5.0", "Origin", PAGE, "Sec-Fetch-Site", "cross-site"
  };

  @TempDir static Path folder;
  private static Served server;

  @BeforeAll
  static void start() {
    server =
        Served.start(
            new Databases().openWithoutIndex(Databases.Engine.DUCKDB, folder.resolve("town")),
            Map.of("allowedOrigins", List.of(PAGE)));
    server.ask(Town.SCRIPT);
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @Test
  void learnsTheSchema() {
    // Without Neptune's statistics it counts for itself.
    assertThat(server.get("/pg/statistics/summary?mode=basic", PROXY).statusCode()).isEqualTo(404);
    assertThat(ask("g.V().groupCount().by(label)"))
        .containsExactly(Map.of("person", 3L, "street", 1L));
    assertThat(ask("g.E().groupCount().by(label)"))
        .containsExactly(Map.of("knows", 3L, "livesIn", 1L));
    assertThat(ask("g.V().hasLabel('person').count()")).containsExactly(3L);

    assertThat(samples(server, "hasLabel", List.of("person", "street")))
        .extracting(sample -> sample.keys().contains("name"))
        .containsExactly(true, true);
    assertThat(samples(server, "bothE", List.of("knows", "livesIn")))
        .extracting(Element::keys)
        .containsExactly(Set.of("since"), Set.of("floors"));

    assertThat(
            ask(
                """
                g.E().hasLabel('knows', 'livesIn').group().by(label())
                  .by(limit(10000).project('sourceType', 'targetType')
                    .by(outV().label()).by(inV().label()).dedup().fold())
                """))
        .containsExactly(
            Map.of(
                "knows", List.of(Map.of("sourceType", "person", "targetType", "person")),
                "livesIn", List.of(Map.of("sourceType", "person", "targetType", "street"))));
  }

  @ParameterizedTest
  @EnumSource
  void samplesAWholeBatchOfLabelsInOneStatement(Databases.Engine engine, @TempDir Path data)
      throws Exception {
    List<String> labels = IntStream.range(0, 100).mapToObj(i -> "kind" + i).toList();
    try (Databases databases = new Databases();
        Served wide = Served.start(databases.openWithoutIndex(engine, data), Map.of())) {
      wide.ask(
          """
          g.inject(0..199).unfold().math('_ % 100').asNumber(GType.INT).asString().as('n')
            .constant('kind').concat(select('n')).as('kind')
            .addV(select('kind')).property('kind', select('kind'))
            .addE(select('kind')).property('kind', select('kind')).iterate()
          """);

      for (String step : List.of("hasLabel", "bothE")) {
        assertThat(samples(wide, step, labels))
            .extracting(sample -> sample.<String>value("kind"))
            .isEqualTo(labels);
      }
    }
  }

  @Test
  void searches() {
    assertThat(ask("g.V().range(0,3)")).hasSize(3);
    assertThat(
            ids(
                ask(
                    "g.V().or(has(id,containing('Ada')),has('name',containing('Ada'))).range(0,10)")))
        .containsExactlyInAnyOrder("ada", "cyd");
    assertThat(ids(ask("g.V().hasLabel('person').or(has(id,containing('y'))).range(0,10)")))
        .containsExactly("cyd");
    assertThat(ids(ask("g.V().or(has(id,'Ada'),has('name','Ada')).range(0,10)")))
        .containsExactly("ada");
  }

  @Test
  void expandsAVertex() {
    assertThat(ask("g.V('ada','quay').group().by(id).by(both().dedup().groupCount().by(label))"))
        .containsExactly(
            Map.of("ada", Map.of("person", 2L, "street", 1L), "quay", Map.of("person", 1L)));

    assertThat(neighbours("")).containsExactlyInAnyOrder("bob [k1, k2]", "cyd [k3]", "quay [l1]");
    assertThat(
            neighbours(
                ".hasLabel('person').and(has('name',containing('d'))).filter(__.not(__.hasId('bob','quay')))"))
        .containsExactly("cyd [k3]");
  }

  @Test
  void readsDetailsWithTheOnlyDatesThatItKnows() {
    for (HttpResponse<String> answer :
        List.of(
            post(server, body().put("gremlin", "g.V('ada','bob')"), PROXY),
            post(server, body().put("query", "g.V('ada','bob')"), BROWSER))) {
      assertThat(((Vertex) Town.results(answer.body()).get(0)).<Object>value("born"))
          .isEqualTo(Town.ADAS_BIRTH);
    }
    assertThat(server.post("g.V('ada').values('born')").body()).contains("1990-05-01T08:00+02:00");

    Edge edge = (Edge) ask("g.E('l1')").get(0);
    assertThat(List.of(edge.outVertex().label(), edge.inVertex().id(), edge.value("floors")))
        .containsExactly("person", "quay", List.of(2, 3));
  }

  @Test
  void connectsFromAPageThatIsAllowed() {
    HttpResponse<String> preflight =
        Served.send(
            server
                .request("/gremlin", BROWSER)
                .header("Access-Control-Request-Method", "POST")
                .header("Access-Control-Request-Headers", "content-type")
                .method("OPTIONS", BodyPublishers.noBody()));
    HttpResponse<String> answer = post(server, body().put("query", "g.V().count()"), BROWSER);
    HttpResponse<String> mistake = post(server, body().put("query", "g.V().otu()"), BROWSER);

    assertThat(preflight.statusCode()).isEqualTo(200);
    assertThat(preflight.headers().firstValue("Access-Control-Allow-Headers").orElseThrow())
        .contains("Content-Type");
    assertThat(Town.results(answer.body())).containsExactly(4L);
    assertThat(mistake.body()).startsWith("{\"message\":\"INVALID_ARGUMENT: line 1");
    assertThat(List.of(preflight, answer, mistake))
        .allSatisfy(
            each ->
                assertThat(each.headers().firstValue("Access-Control-Allow-Origin"))
                    .hasValue(PAGE));

    assertThat(post(server, body().put("query", "g.V()"), "Origin", "http://other.test").body())
        .contains("FORBIDDEN");
    assertThat(
            post(server, body().put("query", "1").put("language", "gremlin-groovy"), BROWSER)
                .body())
        .contains("FORBIDDEN");
    assertThat(post(server, body().set("query", body()), BROWSER).body())
        .contains("INVALID_ARGUMENT: the field 'query'");
  }

  @Test
  void cancelsAQueryByTheIdThatItGaveIt() {
    String id = UUID.randomUUID().toString();
    ObjectNode endless = body().put("gremlin", "g.inject(1).repeat(identity())").put("queryId", id);
    CompletableFuture<HttpResponse<String>> answer =
        CompletableFuture.supplyAsync(() -> post(server, endless, PROXY));
    await().until(() -> server.get("/gremlin/status?queryId=" + id).statusCode() == 200);
    String cancel = "/gremlin/status?cancelQuery=&queryId=";

    assertThat(server.get(cancel + "another", PROXY).body()).contains("INVALID_ARGUMENT");
    assertThat(answer).isNotDone();
    assertThat(server.get(cancel + id, PROXY).body()).contains("200 OK");
    assertThat(answer.join().body()).contains("CANCELLED");
  }

  /** One element of each label, in their order. */
  private static List<Element> samples(Served from, String step, List<String> labels) {
    String query =
        labels.stream().collect(joining("', '", "g.V().limit(1).project('", "')"))
            + labels.stream()
                .map(label -> ".by(V().%s('%s').limit(1))".formatted(step, label))
                .collect(joining("\n"));
    Map<?, ?> samples = (Map<?, ?>) ask(from, query).get(0);
    List<Element> elements = samples.values().stream().map(Element.class::cast).toList();
    assertThat(List.<Object>copyOf(samples.keySet())).isEqualTo(labels);
    assertThat(elements).extracting(Element::label).isEqualTo(labels);
    return elements;
  }

  private static List<String> neighbours(String filters) {
    String query =
        """
        g.V('ada').as('start').both()%s.dedup().range(0, 10).as('neighbor')
          .project('vertex', 'edges').by()
          .by(__.select('start').bothE().where(otherV().where(eq('neighbor'))).dedup().fold())
        """;
    return ask(query.formatted(filters)).stream()
        .map(each -> (Map<?, ?>) each)
        .map(
            each ->
                ((Vertex) each.get("vertex")).id()
                    + " "
                    + ids((List<?>) each.get("edges")).stream().sorted().toList())
        .toList();
  }

  private static List<Object> ids(List<?> elements) {
    return elements.stream().map(element -> ((Element) element).id()).toList();
  }

  private static List<Object> ask(String query) {
    return ask(server, query);
  }

  private static List<Object> ask(Served to, String query) {
    ObjectNode body = body().put("queryId", UUID.randomUUID().toString());
    return Town.compiled(to, query, text -> post(to, body.put("gremlin", text), PROXY).body());
  }

  private static ObjectNode body() {
    return JsonNodeFactory.instance.objectNode();
  }

  private static HttpResponse<String> post(Served to, ObjectNode body, String... headers) {
    return Served.send(
        to.request("/gremlin", headers)
            .headers("Content-Type", "application/json", "Accept", GRAPHSON)
            .POST(BodyPublishers.ofString(body.toString())));
  }
}
