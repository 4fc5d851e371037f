package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.columnar.ArrowMemory;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.structure.Database;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Arrow Flight, with Arrow's own client. */
class FlightTest {
  private static final String MANY =
      "g.inject(1..1000).unfold().flatMap(constant(1..300).unfold()).constant('%s')"
          .formatted("x".repeat(100));

  @TempDir Path folder;
  private final BufferAllocator memory = ArrowMemory.open();
  private DorisGraph graph;
  private DorisGraphServer server;
  private FlightClient client;

  @AfterEach
  void stop() throws InterruptedException {
    client.close();
    server.close();
    memory.close();
  }

  @Test
  void aTicketIsAScriptOrARequestWithBindings() throws Exception {
    start(Map.of());

    assertThat(ask("g.addV('part').property(id, 'a').property('n', 1)"))
        .containsExactly("[a, part, 1]");
    assertThat(ask("{\"gremlin\": \"g.V().has('n', x).label()\", \"bindings\": {\"x\": 1}}"))
        .containsExactly("[part]");
    String bound = "{\"gremlin\": \"g.addV('box').property('n', x)\", \"bindings\": {\"x\": 2}}";
    ask(bound);
    Served http = new Served(server.uri(), () -> {});
    Served.send(http.request("/gremlin").POST(HttpRequest.BodyPublishers.ofString(bound)));
    assertThat(graph.traversal().V().hasLabel("box").values("n").toList()).containsExactly(2L, 2L);
    assertThat(ask("g.V('nobody')")).isEmpty();
    assertThat(ask(MANY)).hasSize(300_000);
    Ticket given =
        client
            .getInfo(FlightDescriptor.command("g.V().count()".getBytes(UTF_8)))
            .getEndpoints()
            .get(0)
            .getTicket();
    assertThat(read(given)).containsExactly("[3]");

    fails(FlightStatusCode.INVALID_ARGUMENT, "nonsense", () -> ask("g.nonsense()"));
    fails(FlightStatusCode.INVALID_ARGUMENT, "JSON", () -> ask("{"));
    fails(FlightStatusCode.INVALID_ARGUMENT, "", () -> ask(""));
    fails(
        FlightStatusCode.INVALID_ARGUMENT,
        "command",
        () -> client.getInfo(FlightDescriptor.path("a")));
    fails(
        FlightStatusCode.INVALID_ARGUMENT,
        "already exists",
        () -> ask("g.addV().property(id, 'a')"));
  }

  @Test
  void theServersLimitsHoldAndARefusedRequestWritesNothing() throws Exception {
    start(Map.of("maxResultMegabytes", 1, "maxContentLength", 10_000));
    new Served(server.uri(), () -> {}).post(Served.CLIQUE);

    fails(
        FlightStatusCode.RESOURCE_EXHAUSTED,
        "maxResultMegabytes",
        () -> ask("g.addV('lost').iterate(); " + MANY));
    fails(
        FlightStatusCode.RESOURCE_EXHAUSTED,
        "maxResultMegabytes",
        () -> ask("g.with('executor', 'sql').V().out().out().out().label()"));
    fails(
        FlightStatusCode.RESOURCE_EXHAUSTED,
        "",
        () -> ask("g.inject('" + "x".repeat(20_000) + "')"));
    fails(
        FlightStatusCode.TIMED_OUT,
        "",
        () -> ask(Served.ENDLESS_SQL.replace("g.", "g.with('evaluationTimeout', 200).")));
    assertThat(ask("g.V().count()")).containsExactly("[40]");
  }

  @Test
  void aClientThatCancelsEndsItsQuery() throws Exception {
    start(Map.of("gremlinPool", 1));
    ask(Served.CLIQUE);

    try (FlightStream endless = client.getStream(new Ticket(Served.ENDLESS_SQL.getBytes(UTF_8)))) {
      await().until(() -> !isIdle());
      endless.cancel("enough", null);
    }
    await().until(this::isIdle);
    try (FlightStream unread = client.getStream(new Ticket(MANY.getBytes(UTF_8)))) {
      assertThat(unread.next()).isTrue();
      // The only worker does not wait for this client.
      assertThat(ask("g.V().count()")).containsExactly("[40]");
      unread.cancel("enough", null);
    }
  }

  @Test
  void usersLogInOverTlsAndATokenEndsWithItsPassword() throws Exception {
    Credentials credentials = Credentials.in(folder);
    start(credentials.settings());
    URI address = server.flightUri().orElseThrow();
    client.close();
    client =
        FlightClient.builder(memory, Location.forGrpcInsecure(address.getHost(), address.getPort()))
            .build();
    fails(FlightStatusCode.UNAVAILABLE, "", () -> ask("g.V()"));
    client.close();
    client =
        FlightClient.builder(memory, new Location(address))
            .trustedCertificates(
                new ByteArrayInputStream(Files.readAllBytes(credentials.certificate())))
            .build();

    fails(FlightStatusCode.UNAUTHENTICATED, "", () -> ask("g.V()"));
    fails(
        FlightStatusCode.UNAUTHENTICATED, "", () -> client.authenticateBasicToken("ada", "wrong"));
    CallOption token = client.authenticateBasicToken("ada", "first").orElseThrow();
    assertThat(ask("g.V().count()", token)).containsExactly("[0]");
    fails(FlightStatusCode.UNAUTHORIZED, "FORBIDDEN", () -> ask("g.addV()", token));
    credentials.setPassword("second");
    fails(FlightStatusCode.UNAUTHENTICATED, "", () -> ask("g.V()", token));
  }

  private void start(Map<String, ?> settings) {
    graph = DorisGraph.open(folder.resolve("data"));
    server =
        DorisGraphServer.start(
            Map.of("g", graph),
            ImmutableMap.<String, Object>builder()
                .putAll(settings)
                .put("port", 0)
                .put("flightPort", 0)
                .buildOrThrow());
    client = FlightClient.builder(memory, new Location(server.flightUri().orElseThrow())).build();
  }

  private boolean isIdle() {
    return Database.of(graph).queries().shownTo(Caller.unrestricted(Author.UNKNOWN)).isEmpty();
  }

  @CanIgnoreReturnValue
  private List<String> ask(String ticket, CallOption... options) throws Exception {
    return read(new Ticket(ticket.getBytes(UTF_8)), options);
  }

  private List<String> read(Ticket ticket, CallOption... options) throws Exception {
    List<String> rows = new ArrayList<>();
    try (FlightStream stream = client.getStream(ticket, options)) {
      while (stream.next()) {
        IntStream.range(0, stream.getRoot().getRowCount())
            .forEach(
                row ->
                    rows.add(
                        stream.getRoot().getFieldVectors().stream()
                            .map(column -> column.getObject(row))
                            .toList()
                            .toString()));
      }
    }
    return rows;
  }

  private static void fails(FlightStatusCode code, String text, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(
            FlightRuntimeException.class,
            failure -> assertThat(failure.status().code()).as(failure.toString()).isEqualTo(code));
  }
}
