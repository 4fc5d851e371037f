package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.dorisgraph.DorisGraph;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.finalization.MatchAlgorithmStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.apache.tinkerpop.gremlin.util.ser.GraphBinaryMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV1;
import org.apache.tinkerpop.gremlin.util.ser.Serializers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A request cannot have the server run the static initializer of a class that it names. */
class ClassNamesTest {
  private static final AtomicBoolean INITIALIZED = new AtomicBoolean();
  private static final String NAME = Named.class.getName();
  private static final String BINARY = "application/vnd.graphbinary-v1.0";

  /** Even a strategy is refused, if it has not been registered. */
  static final class Named implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;

    static {
      INITIALIZED.set(true);
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {}
  }

  /** Is sent in its place, and has a name of the same length. */
  static final class Decoy implements TraversalStrategy.DecorationStrategy {
    private static final long serialVersionUID = 1L;

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {}
  }

  @TempDir static Path folder;
  private static Served server;

  @BeforeAll
  static void start() {
    server = Served.start(DorisGraph.open(folder.resolve("data")), Map.of());
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @AfterEach
  void nothingWasInitialized() {
    assertThat(INITIALIZED.getAndSet(false)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "3.0"})
  void inGraphSon(String version) throws IOException {
    for (String value :
        List.of(
            "{'@type':'g:Class','@value':'%s'}",
            "{'@type':'g:TraversalStrategy','@value':{'fqcn':'%s','conf':{}}}")) {
      String request =
          """
          {'requestId':{'@type':'g:UUID','@value':'00000000-0000-0000-0000-000000000001'},
           'op':'bytecode','processor':'traversal','args':{'gremlin':
            {'@type':'g:Bytecode','@value':{'source':[['withStrategies',%s]],'step':[['V']]}}}}
          """
              .formatted(value.formatted(NAME))
              .replace('\'', '"');
      assertThat(answers("application/vnd.gremlin-v" + version + "+json", request.getBytes(UTF_8)))
          .allSatisfy(answer -> assertThat(answer).contains("FORBIDDEN", "is not a strategy"));
    }
  }

  @Test
  void inGraphBinary() throws IOException {
    for (Object value : List.of(Decoy.class, new Decoy())) {
      Bytecode bytecode = new Bytecode();
      bytecode.addStep("inject", value);
      ByteBuf framed =
          new GraphBinaryMessageSerializerV1()
              .serializeRequestAsBinary(
                  RequestMessage.build("bytecode").addArg("gremlin", bytecode).create(),
                  new UnpooledByteBufAllocator(false));
      byte[] request =
          framed
              .skipBytes(1 + BINARY.length())
              .toString(ISO_8859_1)
              .replace(Decoy.class.getName(), NAME)
              .getBytes(ISO_8859_1);
      assertThat(answers(BINARY, request))
          .allSatisfy(answer -> assertThat(answer).contains("FORBIDDEN", "is not a strategy"));
    }
  }

  @Test
  void inGraphSon1IfTheSettingsListIt() throws Exception {
    Map<String, String> listed = Map.of("className", GraphSONMessageSerializerV1.class.getName());
    String request =
        """
        {'@class':'org.apache.tinkerpop.gremlin.util.message.RequestMessage','op':'eval','processor':'',
         'requestId':['java.util.UUID','00000000-0000-0000-0000-000000000001'],
         'args':{'@class':'java.util.HashMap','gremlin':'g.inject(7)','bindings':{'@class':'%s'}}}
        """
            .replace('\'', '"');
    try (Served own =
            Served.start(
                DorisGraph.open(folder.resolve("first")), Map.of("serializers", List.of(listed)));
        RawSocket socket = new RawSocket(own.uri)) {
      socket.upgrade();
      socket.submit("application/vnd.gremlin-v1.0+json", request.formatted(NAME).getBytes(UTF_8));
      assertThat(socket.receive().toString()).contains("INVALID_ARGUMENT");
      socket.submit(
          "application/vnd.gremlin-v1.0+json",
          request.formatted("java.util.HashMap").getBytes(UTF_8));
      assertThat(socket.receive().at("/status/code").asInt()).isEqualTo(200);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "HaltedTraverserStrategy, haltedTraverserFactory",
    "MatchAlgorithmStrategy, matchAlgorithm",
    "VertexProgramStrategy, graphComputer"
  })
  void inTheSettingsOfAStrategy(String strategy, String key) throws IOException {
    String script = "g.withStrategies(%s(%s: '%s')).V()".formatted(strategy, key, NAME);
    for (String each :
        List.of(script, "g.call('dorisgraph.explain', [query: \"" + script + "\"])")) {
      assertThatThrownBy(() -> server.ask(each)).hasMessageContainingAll("FORBIDDEN", key);
    }
    String request =
        """
        {'requestId':{'@type':'g:UUID','@value':'00000000-0000-0000-0000-000000000001'},
         'op':'bytecode','processor':'traversal','args':{'gremlin':{'@type':'g:Bytecode','@value':
          {'source':[['withStrategies',{'@type':'g:%s','@value':{'fqcn':'','conf':{'%s':'%s'}}}]],'step':[['V']]}}}}
        """
            .formatted(strategy, key, NAME)
            .replace('\'', '"');
    assertThat(answers("application/vnd.gremlin-v3.0+json", request.getBytes(UTF_8)))
        .allSatisfy(answer -> assertThat(answer).contains("FORBIDDEN", key));
  }

  @ParameterizedTest
  @EnumSource(names = {"GRAPHBINARY_V1", "GRAPHSON_V3", "GRAPHSON_V2"})
  @SuppressWarnings("unchecked")
  void strategiesAndTypesOfValuesAreStillRead(Serializers format) {
    GraphTraversalSource g =
        Served.source(server.connect(cluster -> cluster.serializer(format)))
            .withoutStrategies(LazyBarrierStrategy.class)
            .withStrategies(
                ReadOnlyStrategy.instance(),
                MatchAlgorithmStrategy.build()
                    .algorithm(MatchStep.GreedyMatchAlgorithm.class)
                    .create());

    assertThat(g.<Object>inject(1, "a").is(P.typeOf(String.class)).toList()).containsExactly("a");
    assertThatThrownBy(() -> g.addV().iterate()).hasMessageContaining("read only");
    assertThat(
            server.ask(
                "g.withStrategies(MatchAlgorithmStrategy(matchAlgorithm: '%s')).inject(1)"
                    .formatted(MatchStep.GreedyMatchAlgorithm.class.getName())))
        .containsExactly(1);
  }

  /** Over both transports, to drivers of both generations. */
  private static List<String> answers(String type, byte[] request) throws IOException {
    List<String> answers = new ArrayList<>();
    for (String version : List.of("3.7.3", "3.8.1")) {
      String agent = "Test Gremlin-Java." + version;
      try (RawSocket socket = new RawSocket(server.uri)) {
        socket.upgrade("User-Agent: " + agent);
        socket.submit(type, request);
        answers.add(new String(socket.receiveFrame(), UTF_8));
      }
      byte[] body = Bytes.concat(((char) type.length() + type).getBytes(UTF_8), request);
      answers.add(
          Served.send(
                  server
                      .request("/gremlin", "Content-Type", type, "User-Agent", agent)
                      .POST(HttpRequest.BodyPublishers.ofByteArray(body)))
              .body());
    }
    return answers;
  }
}
