package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Samples;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

/** TinkerGraph keeps any one of each group here, so the answers are worked out by hand. */
class SortedDedupTest extends GraphTest {
  @Test
  void dedupKeepsTheFirstInTheOrder() {
    commit(Samples.DEPOTS);

    for (GraphTraversalSource source : List.of(g, g.with("pushdown", false))) {
      assertThat(source.V().order().by("name", Order.desc).dedup().by(T.label).id().toList())
          .containsExactly("riga", "gear");
      assertThat(source.V().order().by("name").has("name").dedup().by(T.label).id().toList())
          .containsExactly("bolt", "cork");
      assertThat(
              source.E()
                  .hasLabel("ships")
                  .as("e")
                  .inV()
                  .order()
                  .by(__.select("e").values("days"))
                  .dedup()
                  .id()
                  .toList())
          .containsExactly("graz", "riga", "oslo", "cork");
    }
  }
}
