package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.dorisgraph.DorisGraph;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Channelizer;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.RequestOptions;
import org.apache.tinkerpop.gremlin.driver.Result;
import org.apache.tinkerpop.gremlin.driver.ResultSet;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Talks to one server over real sockets, with the stock Java driver and the JDK's HTTP client. */
class DorisGraphServerTest {
  @TempDir static Path folder;
  private static DorisGraphServer server;
  private static Cluster binary;

  @BeforeAll
  static void start() {
    server = DorisGraphServer.start(DorisGraph.open(folder.resolve("data")), Map.of("port", 0));
    binary = cluster().create();
    submit(
        binary.connect(),
        "g.addV('person').property(id, 'ada').property('age', 36L).addE('knows').to(__.addV('person').property(id, 'bob').property('name', 'Bob'))");
  }

  @AfterAll
  static void stop() {
    binary.close();
    server.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3", "GRAPHSON_V2"})
  void answersBytecodeAndScriptsOverWebSocket(Serializers format) {
    Cluster cluster = cluster().serializer(format).create();
    try {
      GraphTraversalSource g = source(cluster);
      assertThat(g.V("ada").out("knows").next().<String>value("name")).isEqualTo("Bob");
      assertThat(g.V().hasLabel("person").values("age").toList()).containsExactly(36L);
      OffsetDateTime time = OffsetDateTime.parse("2024-02-29T12:00:00.000001+05:30");
      Date date = Date.from(Instant.EPOCH);
      assertThat(g.<Object>inject(time, date).toList()).containsExactly(time, date);
      assertThat(g.call("dorisgraph.explain", Map.of("query", "g.V().count()")).next().toString())
          .contains("COUNT(*)");
      assertThat(
              cluster
                  .connect()
                  .submit("g.V(who).out().id()", Map.of("who", "ada"))
                  .one()
                  .getString())
          .isEqualTo("bob");
    } finally {
      cluster.close();
    }
  }

  @Test
  void answersTheDriverOverHttp() {
    Cluster cluster = cluster().channelizer(Channelizer.HttpChannelizer.class).create();
    try {
      assertThat(submit(cluster.connect(), "g.inject(1..600).unfold()"))
          .isEqualTo(IntStream.rangeClosed(1, 600).boxed().toList());
      assertThat(source(cluster).V("ada").values("age").toList()).containsExactly(36L);
    } finally {
      cluster.close();
    }
  }

  @Test
  void answersJsonOverHttpAndCommitsItsWrites() throws Exception {
    JsonNode written =
        new JsonMapper()
            .readTree(
                post("{\"gremlin\": \"g.inject(1..600).unfold().addV(kind).label()\", \"bindings\": {\"kind\": \"posted\"}}")
                    .body());
    HttpResponse<String> read =
        send(
            HttpRequest.newBuilder(http("?gremlin=g.V().hasLabel('posted').count()"))
                .header("Accept", "application/vnd.gremlin-v3.0+json;types=false"));

    assertThat(written.at("/result/data/@value")).hasSize(600);
    assertThat(new JsonMapper().readTree(read.body()).at("/result/data")).hasToString("[600]");
  }

  @Test
  void refusesABindingThatAWordOfGremlinWouldHide() {
    Client client = binary.connect();
    Map<String, Object> bindings = Map.of("id", "ada", "day", 1, "out", 2, "who", "ada");

    for (String script : List.of("g.V(id)", "g.V().has('a', day)", "g.inject([a: out])")) {
      assertThatThrownBy(() -> client.submit(script, bindings).all().join())
          .hasMessageContainingAll("INVALID_ARGUMENT: line 1", "rename the binding");
    }
    assertThat(
            client.submit("g.V(who).map(out()).order().by(T.id).id()", bindings).one().getString())
        .isEqualTo("bob");
  }

  @Test
  void commitsOrRollsBackARemoteTransaction() {
    GraphTraversalSource g = source(binary);
    Transaction kept = g.tx();
    GraphTraversalSource inKept = kept.begin();
    inKept.addV("kept").iterate();
    Transaction dropped = g.tx();
    dropped.<GraphTraversalSource>begin().addV("dropped").iterate();

    assertThat(inKept.V().hasLabel("kept", "dropped").count().next()).isOne();
    assertThat(g.V().hasLabel("kept", "dropped").count().next()).isZero();
    kept.commit();
    dropped.rollback();
    assertThat(g.V().hasLabel("kept", "dropped").label().toList()).containsExactly("kept");
  }

  @Test
  void tellsTheLoserOfAConflict() {
    GraphTraversalSource g = source(binary);
    Object id = g.addV("contested").id().next();
    Transaction slow = g.tx();
    slow.<GraphTraversalSource>begin().V(id).property("by", "slow").iterate();
    g.V(id).property("by", "fast").iterate();

    assertThatThrownBy(slow::commit).hasStackTraceContaining("WRITE_CONFLICT");
    assertThatThrownBy(slow::commit).hasStackTraceContaining("its commit has failed");
    slow.rollback();
    assertThat(g.V(id).values("by").toList()).containsExactly("fast");
  }

  @Test
  void rollsBackARequestThatFails() throws Exception {
    assertThatThrownBy(() -> submit(binary.connect(), "g.addV('failed').fail('stop')"))
        .hasMessageContaining("stop");
    assertThat(post("{\"gremlin\": \"g.addV('failed').fail('stop')\"}").statusCode())
        .isEqualTo(500);

    assertThat(source(binary).V().hasLabel("failed").toList()).isEmpty();
  }

  @Test
  void readsAScriptThatNamesNoLanguageAsGremlinLang() throws Exception {
    for (Client client : List.<Client>of(binary.connect(), binary.connect("session-1"))) {
      assertThatThrownBy(() -> submit(client, "System.nanoTime()"))
          .hasMessageContaining("INVALID_ARGUMENT: line 1, column 1");
    }
    HttpResponse<String> response = post("{\"gremlin\": \"g.V().otu()\"}");
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains("line 1, column 7");
  }

  @Test
  void readsAScriptOfTheJavaScriptDriverAsGremlinLang() {
    Client client = binary.connect();
    Function<String, CompletableFuture<?>> submit =
        script ->
            client
                .submitAsync(
                    RequestMessage.build("eval")
                        .add("gremlin", script)
                        .add("language", "gremlin-groovy")
                        .add("accept", "application/json")
                        .create())
                .thenCompose(ResultSet::all);

    assertThat(submit.apply("g.V('ada').id()").join().toString()).contains("ada");
    assertThatThrownBy(submit.apply("1 + 1")::join)
        .hasMessageContaining("INVALID_ARGUMENT: line 1");
  }

  @Test
  void answersPipelinedRequestsInTheirOrder() throws Exception {
    try (RawSocket http = new RawSocket(server.uri())) {
      http.send("GET /gremlin?gremlin=g.with('evaluationTimeout',300).inject(1).repeat(identity())")
          .send("GET /nowhere");

      assertThat(http.head()).contains("HTTP/1.1 400");
      assertThat(http.head()).contains("HTTP/1.1 404");
    }
  }

  @Test
  void forbidsOtherLanguages() throws Exception {
    RequestOptions groovy = RequestOptions.build().language("gremlin-groovy").create();
    for (Client client : List.<Client>of(binary.connect(), binary.connect("session-2"))) {
      assertThatThrownBy(() -> client.submit("1 + 1", groovy).all().join())
          .hasMessageContaining("FORBIDDEN");
    }
    assertThat(post("{\"gremlin\": \"1 + 1\", \"language\": \"gremlin-groovy\"}").statusCode())
        .isEqualTo(403);
  }

  @Test
  @SuppressWarnings("unchecked")
  void forbidsLambdasAndFilesWhateverStrategiesAreRemoved() throws Exception {
    String file = folder.resolve("export.json").toString();
    Transaction transaction = source(binary).tx();
    for (GraphTraversalSource source :
        List.of(source(binary), transaction.<GraphTraversalSource>begin())) {
      GraphTraversalSource g = source.withoutStrategies(StandardVerificationStrategy.class);
      assertThatThrownBy(() -> g.V().where(__.map(Lambda.function("it.get()"))).toList())
          .hasMessageContaining("FORBIDDEN");
      assertThatThrownBy(() -> g.inject(Set.of(Lambda.function("it"))).toList())
          .hasMessageContaining("FORBIDDEN");
      assertThatThrownBy(() -> g.withSack(Lambda.supplier("1")).V().toList())
          .hasMessageContaining("FORBIDDEN");
      assertThatThrownBy(() -> g.io(file).write().iterate()).hasMessageContaining("FORBIDDEN");
    }
    transaction.rollback();
    for (String script :
        List.of("g.with('a', 1).io('%s').write()", "g.inject(g.io('%s').write().toList())")) {
      assertThatThrownBy(() -> submit(binary.connect(), script.formatted(file)))
          .hasMessageContaining("FORBIDDEN");
      assertThat(post("{\"gremlin\": \"" + script.formatted(file) + "\"}").statusCode())
          .isEqualTo(403);
    }
    assertThat(Path.of(file)).doesNotExist();
  }

  @Test
  void endsARequestThatTakesTooLong() throws Exception {
    assertThat(
            post("{\"gremlin\": \"g.with('evaluationTimeout', 150).V('ada').repeat(both())\"}")
                .body())
        .contains("150 ms");
    Cluster overHttp = cluster().channelizer(Channelizer.HttpChannelizer.class).create();
    try {
      for (Cluster cluster : List.of(binary, overHttp)) {
        assertThatThrownBy(
                () ->
                    cluster
                        .connect()
                        .submit(
                            "g.V('ada').repeat(both())",
                            RequestOptions.build().timeout(200).create())
                        .all()
                        .join())
            .hasMessageContaining("200 ms");
      }
    } finally {
      overHttp.close();
    }
  }

  @Test
  void saysThatItsPortIsInUseAndLetsGoOfTheGraph() {
    Path other = folder.resolve("other");

    assertThatThrownBy(
            () ->
                DorisGraphServer.start(
                    DorisGraph.open(other), Map.of("port", server.uri().getPort())))
        .hasMessageStartingWith("ADDRESS_UNAVAILABLE")
        .hasMessageContaining("--port");
    assertThatThrownBy(() -> DorisGraphServer.start(DorisGraph.open(other), Map.of("prot", 1)))
        .hasMessageContaining("no setting 'prot'");
    assertThatThrownBy(
            () -> DorisGraphServer.start(DorisGraph.open(other), Map.of("channelizer", "x")))
        .hasMessageContaining("no setting 'channelizer'");
    assertThatThrownBy(
            () ->
                DorisGraphServer.start(
                    DorisGraph.open(other),
                    Map.of("serializers", List.of(Map.of("className", "x")))))
        .hasMessageStartingWith("INVALID_ARGUMENT: the setting 'serializers' lists 'x'");
  }

  private static Cluster.Builder cluster() {
    return Cluster.build(server.uri().getHost()).port(server.uri().getPort());
  }

  private static GraphTraversalSource source(Cluster cluster) {
    return AnonymousTraversalSource.traversal().with(DriverRemoteConnection.using(cluster));
  }

  private static List<Object> submit(Client client, String script) {
    return client.submit(script).all().join().stream().map(Result::getObject).toList();
  }

  private static URI http(String query) {
    return URI.create("http://" + server.uri().getAuthority() + "/gremlin" + query);
  }

  private static HttpResponse<String> post(String body) throws Exception {
    return send(HttpRequest.newBuilder(http("")).POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
