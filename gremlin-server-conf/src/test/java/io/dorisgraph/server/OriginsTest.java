package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.DorisGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OriginsTest {
  private static final String WRITE = "GET /gremlin?gremlin=g.addV()";

  @TempDir static Path folder;
  private static Served server;

  @BeforeAll
  static void start() {
    server =
        Served.start(
            DorisGraph.open(folder),
            Map.of("allowedOrigins", List.of("https://App.example.test:443/")));
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Origin: https://other.test",
        "Origin: null",
        "Origin: http://app.example.test",
        "Origin: https://app.example.test.other.test",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
        "User-Agent: Mozilla/5.0",
        "Host: rebound.test\r\nOrigin: http://rebound.test"
      })
  void refusesAPageFromElsewhere(String header) throws IOException {
    try (RawSocket http = new RawSocket(server.uri);
        RawSocket webSocket = new RawSocket(server.uri)) {
      assertThat(http.send(WRITE, header).head())
          .startsWith("HTTP/1.1 403")
          .doesNotContain("access-control-allow-origin");
      assertThat(webSocket.upgrade(header)).startsWith("HTTP/1.1 403");
    }
    for (String route :
        List.of("/status", "/gremlin/status", "/gremlin/explain", "/gremlin/profile")) {
      try (RawSocket http = new RawSocket(server.uri)) {
        assertThat(http.send(WRITE.replace("/gremlin", route), header).head())
            .startsWith("HTTP/1.1 403");
      }
    }
    assertThat(server.ask("g.V()")).isEmpty();
  }

  @Test
  void servesItsOwnPagesAndThoseThatAreAllowed() throws IOException {
    String allowed = "Origin: https://app.example.test";
    for (String header :
        List.of(
            allowed,
            "Origin: http://" + server.uri.getAuthority(),
            "Sec-Fetch-Site: none",
            "Host: localhost")) {
      try (RawSocket http = new RawSocket(server.uri);
          RawSocket webSocket = new RawSocket(server.uri)) {
        assertThat(http.send("GET /gremlin?gremlin=g.V()", header).head())
            .startsWith("HTTP/1.1 200");
        assertThat(webSocket.upgrade(header)).startsWith("HTTP/1.1 101");
        webSocket.submit("g.inject('hello')");
        assertThat(webSocket.receive().toString()).contains("hello");
      }
    }
    try (RawSocket preflight = new RawSocket(server.uri)) {
      assertThat(
              preflight
                  .send("OPTIONS /gremlin", allowed, "Access-Control-Request-Method: POST")
                  .head())
          .contains("access-control-allow-origin: https://app.example.test", "Authorization");
    }
    assertThat(
            server
                .post("g.V()", "Origin", "https://app.example.test")
                .headers()
                .firstValue("access-control-allow-origin"))
        .isPresent();
  }
}
