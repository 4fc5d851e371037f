package io.dorisgraph.server;

import static io.dorisgraph.internal.language.GremlinText.quote;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.util.ser.GraphSONMessageSerializerV3;
import org.apache.tinkerpop.gremlin.util.ser.SerializationException;

/** The graph that the requests of tools are replayed on, and what is asked of all their queries. */
final class Town {
  static final String SCRIPT =
      """
      g.addV('person').property(id, 'ada').property('name', 'Ada').property('age', 36)
       .property('born', datetime('1990-05-01T08:00:00+02:00')).as('ada')
       .addV('person').property(id, 'bob').property('name', 'Bob').as('bob')
       .addV('person').property(id, 'cyd').property('name', 'Cyd Adams').as('cyd')
       .addV('street').property(id, 'quay').property('name', 'The Quay').as('quay')
       .addE('knows').from('ada').to('bob').property(id, 'k1').property('since', 2019)
       .addE('knows').from('bob').to('ada').property(id, 'k2').property('since', 2020)
       .addE('knows').from('ada').to('cyd').property(id, 'k3').property('since', 2021)
       .addE('livesIn').from('ada').to('quay').property(id, 'l1').property('floors', [2, 3])
       .iterate()
      """;

  static final Date ADAS_BIRTH = Date.from(Instant.parse("1990-05-01T06:00:00Z"));

  private Town() {}

  /** Sends a query in a tool's own way, and requires that it is one statement and nothing else. */
  static List<Object> compiled(Served server, String query, Function<String, String> send) {
    Map<?, ?> plan =
        (Map<?, ?>)
            server.ask("g.call('dorisgraph.explain', [query: %s])".formatted(quote(query))).get(0);
    assertThat((List<?>) plan.get("fallbacks")).as(query).isEmpty();
    assertThat((List<?>) plan.get("sql")).as(query).hasSize(1);

    long before = server.metric("dorisgraph_statements_total");
    List<Object> results = results(send.apply(query));
    // Another may fetch the ends of edges, or ask Doris for its last commit.
    assertThat(server.metric("dorisgraph_statements_total") - before).as(query).isLessThan(3);
    return results;
  }

  @SuppressWarnings("unchecked")
  static List<Object> results(String graphSon) {
    assertThat(graphSon).contains("\"code\":200");
    try {
      return (List<Object>)
          new GraphSONMessageSerializerV3().deserializeResponse(graphSon).getResult().getData();
    } catch (SerializationException e) {
      throw new AssertionError(graphSon, e);
    }
  }
}
