package io.dorisgraph.internal.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

class SchemaServiceTest extends GraphTest {

  @Test
  void countsLabelsEndsAndTheTypesUnderEachKey() {
    commit(Samples.DEPOTS);
    g.V("cork").property("bays", 3L).iterate();

    assertThat(g.call("dorisgraph.schema").toStream().map(String::valueOf))
        .containsExactly(
            "{kind=vertex, label=depot, count=4, keys={bays={int=3, long=1}, code={double=1, int=1, string=1}, name={string=4}}}",
            "{kind=vertex, label=part, count=2, keys={alias={multi=1}, mass={double=2}, name={string=2}, since={datetime=1}}}",
            "{kind=edge, label=ships, count=5, keys={days={int=5}}, ends=[{from=depot, to=depot, count=5}]}",
            "{kind=edge, label=stocks, count=3, keys={}, ends=[{from=depot, to=part, count=3}]}");
  }

  @Test
  void thousandsOfKeysTakeNoMoreStatementsAndChangeNoOtherCount() {
    commit(Samples.DEPOTS);
    commit(
        "g.addV('odd').property('a.b', NaN).property('none', null).property('yes', true).property('list', [1]).property('whole', 1.0d).property('big', 5000000000L)");
    List<Object> few = new ArrayList<>();
    long statements = statementsOf(() -> g.call("dorisgraph.schema").fill(few));
    Map<String, Map<String, Long>> keys = new TreeMap<>();
    for (int vertex = 0; vertex < 50; vertex++) {
      List<Object> properties = new ArrayList<>(List.of(T.label, "wide"));
      for (int key = 100 * vertex; key < 100 * vertex + 100; key++) {
        properties.addAll(List.of("key" + key, key % 2 == 0 ? key : "text"));
        keys.put("key" + key, Map.of(key % 2 == 0 ? "int" : "string", 1L));
      }
      graph.addVertex(properties.toArray());
    }
    graph.tx().commit();

    List<Object> all = new ArrayList<>();
    // On Doris, each label is also sampled for the keys of other programs.
    assertThat(statementsOf(() -> g.call("dorisgraph.schema").fill(all)))
        .isLessThanOrEqualTo(statements + 2);
    assertThat(all)
        .hasSize(few.size() + 1)
        .containsAll(few)
        .contains(Map.of("kind", "vertex", "label", "wide", "count", 50L, "keys", keys));
  }

  @Test
  void givesNothingForAnEmptyWorld() {
    assertThat(g.call("dorisgraph.schema").toList()).isEmpty();
  }
}
