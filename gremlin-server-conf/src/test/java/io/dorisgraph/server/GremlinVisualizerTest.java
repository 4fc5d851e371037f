package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Requests of the form that gremlin-visualizer sends, with the JavaScript driver 3.4. */
class GremlinVisualizerTest {
  /** What it appends to whatever its user has typed. */
  private static final String ENDING =
      """
      .limit(100).dedup().as('node').project('id', 'label', 'properties', 'edges')
        .by(__.id()).by(__.label()).by(__.valueMap().by(__.unfold()))
        .by(__.outE().project('id', 'from', 'to', 'label', 'properties')
          .by(__.id()).by(__.select('node').id()).by(__.inV().id()).by(__.label())
          .by(__.valueMap().by(__.unfold())).fold())
      """;

  @ParameterizedTest
  @EnumSource
  void getsVerticesWithTheirEdgesAsTypedMaps(Databases.Engine engine, @TempDir Path folder)
      throws Exception {
    try (Databases databases = new Databases();
        Served server = Served.start(databases.openWithoutIndex(engine, folder), Map.of())) {
      server.ask(Town.SCRIPT);

      assertThat(draw(server, "g.V()")).hasSize(4);
      assertThat(draw(server, "g.V('ada').out('livesIn')"))
          .containsExactly(
              Map.of(
                  "id",
                  "quay",
                  "label",
                  "street",
                  "properties",
                  Map.of("name", "The Quay"),
                  "edges",
                  List.of()));

      Map<?, ?> ada = (Map<?, ?>) draw(server, "g.V('bob').in()").get(0);
      assertThat(ada.get("properties"))
          .isEqualTo(Map.of("name", "Ada", "age", 36, "born", Town.ADAS_BIRTH));
      assertThat(List.<Object>copyOf((List<?>) ada.get("edges")))
          .containsExactlyInAnyOrder(
              edgeFromAda("k1", "knows", "bob", Map.of("since", 2019)),
              edgeFromAda("k3", "knows", "cyd", Map.of("since", 2021)),
              edgeFromAda("l1", "livesIn", "quay", Map.of("floors", 2)));
    }
  }

  private static Map<?, ?> edgeFromAda(String id, String label, String to, Map<?, ?> properties) {
    return Map.of("id", id, "from", "ada", "to", to, "label", label, "properties", properties);
  }

  private static List<Object> draw(Served server, String typed) {
    return Town.compiled(server, typed + ENDING, script -> submit(server, script));
  }

  private static String submit(Served server, String script) {
    ObjectNode arguments =
        JsonNodeFactory.instance
            .objectNode()
            .put("gremlin", script)
            .put("language", "gremlin-groovy")
            .put("accept", "application/json");
    arguments.putObject("bindings");
    arguments.putObject("aliases").put("g", "g");
    try (RawSocket socket = new RawSocket(server.uri)) {
      socket.upgrade();
      socket.submit("application/json", arguments);
      return socket.receive().toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
