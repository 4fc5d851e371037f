package io.dorisgraph.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.Test;

class RandomValuesTest {
  @Test
  void aSeedRepeatsTheGraphAndTheTraversals() {
    assertThat(graph(1)).isEqualTo(graph(1)).isNotEqualTo(graph(2));
    assertThat(traversals(1)).isEqualTo(traversals(1)).isNotEqualTo(traversals(2));
  }

  @Test
  void aTemplateCanTakeEachValue() {
    assertThat(new RandomValues(1, "").expand("has(@flag, %flag)"))
        .containsExactly("has('dgcheck_flag', true)", "has('dgcheck_flag', false)");
  }

  private static String graph(long seed) {
    GraphTraversalSource g = TinkerGraph.open().traversal();
    SeededGraph.draw(new RandomValues(seed, "graph")).accept(g);
    return Answers.text(g.V().elementMap().toList()) + Answers.text(g.E().elementMap().toList());
  }

  private static List<String> traversals(long seed) {
    RandomValues randomValues = new RandomValues(seed, "traversals");
    return Templates.families().values().stream()
        .flatMap(List::stream)
        .flatMap(template -> randomValues.expand(template).stream())
        .toList();
  }
}
