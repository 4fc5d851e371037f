package io.dorisgraph.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Channelizer;
import org.apache.tinkerpop.gremlin.driver.Client;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.DT;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SeedStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.util.Gremlin;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The Java driver 3.7, in each format and with a login. */
@ParameterizedClass
@EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3"})
@Timeout(60)
class OldJavaDriverIT {
  @TempDir static Path folder;
  private static PackagedServer server;
  private static Cluster cluster;
  private static Client client;
  private static GraphTraversalSource g;

  @Parameter Serializers format;

  @BeforeAll
  static void start() throws Exception {
    assertThat(Gremlin.version()).startsWith("3.7.");
    server = PackagedServer.start(folder);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeParameterizedClassInvocation
  static void connect(Serializers format) {
    cluster = cluster(format).create();
    client = cluster.connect();
    g = source(cluster);
  }

  @AfterParameterizedClassInvocation
  static void disconnect() {
    cluster.close();
  }

  @BeforeEach
  void fillTheGraph() {
    client
        .submit(
            """
            g.V().drop().iterate();
            g.addV('person').property(id, 'ada').property('age', 36).as('ada')
             .property('born', datetime('1990-05-01T08:00:00+02:00'))
             .addV('person').property(id, 'bob').property('age', 25).addE('knows').from('ada')
            """)
        .all()
        .join();
  }

  @Test
  void readsAndWrites() {
    Vertex cyd = g.addV("person").property(T.id, "cyd").next();
    g.V("bob").addE("knows").to(cyd).property("since", 2021L).iterate();
    g.mergeV(Map.of(T.id, "cyd"))
        .option(Merge.onMatch, Map.of("age", Cardinality.single(7)))
        .iterate();

    Edge edge = g.V(cyd).inE().next();
    assertThat(List.of(edge.outVertex().id(), edge.value("since"))).containsExactly("bob", 2021L);
    assertThat(
            g.V()
                .has("age", P.not(P.between(20, 30)))
                .has(T.id, TextP.notContaining("a"))
                .id()
                .toList())
        .containsExactly("cyd");
    assertThat(g.V("ada").repeat(__.out()).times(2).path().by("age").next().objects())
        .containsExactly(36, 25, 7);
    assertThat(client.submit("g.V(who).out().id()", Map.of("who", "bob")).one().getString())
        .isEqualTo("cyd");
  }

  @Test
  @SuppressWarnings("deprecation")
  void sendsStepsThatHaveSinceBeenRemoved() {
    assertThat(g.V().none().toList()).isEmpty();
    assertThat(g.V().not(__.out().none()).count().next()).isEqualTo(2);
    assertThat(g.V().has("age", __.is(P.gt(30))).id().toList()).containsExactly("ada");
    assertThat(g.V().has(T.id, __.is("bob")).id().toList()).containsExactly("bob");

    assertThat(g.V().aggregate(Scope.global, "x").by("age").select("x").sum(Scope.local).toList())
        .extracting(Number::intValue)
        .containsExactly(61, 61);
    assertThat(g.V("ada", "bob").aggregate(Scope.local, "x").by("age").cap("x").unfold().toList())
        .containsExactly(36, 25);
    assertThat(
            g.V("ada", "bob")
                .store("x")
                .as("v")
                .by("age")
                .local(__.select("x").count(Scope.local))
                .toList())
        .containsExactly(1L, 2L);
    assertThat(g.V("ada").store("x").as("v").by("age").out().select("v").id().toList())
        .containsExactly("ada");
  }

  @Test
  void usesDatesWhereTheGraphHasDateTimes() {
    Date birth = date("1990-05-01T06:00:00Z");
    Date later = date("2001-02-03T04:05:06.789Z");
    g.V("bob").property("born", later).iterate();

    assertThat(g.V("ada").next().<Object>value("born")).isEqualTo(birth);
    assertThat(g.V().has("born", P.lt(later)).id().toList()).containsExactly("ada");
    assertThat(g.V().has("born", P.within(date("1970-01-01T00:00:00Z"), later)).id().toList())
        .containsExactly("bob");
    assertThat(g.V("ada").values("born").dateAdd(DT.day, 1).next())
        .isEqualTo(date("1990-05-02T06:00:00Z"));
    assertThat(g.V("bob").values("born").asString().next()).isEqualTo("2001-02-03T04:05:06.789Z");
    assertThat(g.<Object>inject(OffsetDateTime.parse("1990-05-01T09:00+03:00")).next())
        .isEqualTo(birth);
  }

  @Test
  @SuppressWarnings("unchecked")
  void sendsStrategiesAndOptions() {
    SubgraphStrategy young = SubgraphStrategy.build().vertices(__.has("age", __.is(25))).create();
    PartitionStrategy own =
        PartitionStrategy.build()
            .partitionKey("owner")
            .writePartition("a")
            .readPartitions("a")
            .create();

    assertThat(g.withStrategies(young).V().id().toList()).containsExactly("bob");
    g.withStrategies(own).addV("note").iterate();
    assertThat(g.withStrategies(own).V().label().toList()).containsExactly("note");
    assertThat(g.withStrategies(new SeedStrategy(1)).V().coin(1).count().next()).isEqualTo(3);
    assertThat(g.withoutStrategies(LazyBarrierStrategy.class).V().count().next()).isEqualTo(3);
    assertThatThrownBy(() -> g.withStrategies(ReadOnlyStrategy.instance()).addV().iterate())
        .hasMessageContaining("read only");
    assertThatThrownBy(() -> g.with("world", "nowhere").V().toList())
        .hasMessageContaining("WORLD_NOT_FOUND");
  }

  @Test
  void commitsAndRollsBack() {
    Transaction kept = g.tx();
    kept.<GraphTraversalSource>begin().addV("kept").iterate();
    Transaction undone = g.tx();
    undone.<GraphTraversalSource>begin().addV("undone").iterate();
    assertThat(g.V().hasLabel("kept", "undone").toList()).isEmpty();

    kept.commit();
    undone.rollback();
    assertThat(g.V().hasLabel("kept", "undone").label().toList()).containsExactly("kept");
  }

  @Test
  void runsNoCode() {
    assertThatThrownBy(() -> g.V().store("x").by(Lambda.function("it")).toList())
        .hasMessageContaining("FORBIDDEN");
    assertThatThrownBy(() -> g.io("graph.json").write().iterate())
        .hasMessageContaining("FORBIDDEN");
  }

  @Test
  void worksOverHttp() {
    // Over HTTP the driver does not send its credentials.
    byte[] login = (PackagedServer.USER + ":" + PackagedServer.PASSWORD).getBytes(UTF_8);
    Cluster http =
        cluster(format)
            .channelizer(Channelizer.HttpChannelizer.class)
            .requestInterceptor(
                request -> {
                  request
                      .headers()
                      .set("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
                  return request;
                })
            .create();
    try {
      source(http).V("bob").property("born", date("2000-01-01T00:00:00Z")).iterate();
      assertThat(source(http).V().values("born").order().toList())
          .containsExactly(date("1990-05-01T06:00:00Z"), date("2000-01-01T00:00:00Z"));
    } finally {
      http.close();
    }
  }

  private static Cluster.Builder cluster(Serializers format) {
    return Cluster.build(server.uri().getHost())
        .port(server.uri().getPort())
        .minConnectionPoolSize(1)
        .serializer(format)
        .credentials(PackagedServer.USER, PackagedServer.PASSWORD);
  }

  private static GraphTraversalSource source(Cluster over) {
    return AnonymousTraversalSource.traversal().withRemote(DriverRemoteConnection.using(over));
  }

  private static Date date(String instant) {
    return Date.from(Instant.parse(instant));
  }
}
