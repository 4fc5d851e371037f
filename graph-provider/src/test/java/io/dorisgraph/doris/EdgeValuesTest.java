package io.dorisgraph.doris;

import static io.dorisgraph.doris.Clusters.initialize;
import static io.dorisgraph.doris.Clusters.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.standin.DorisServer;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Gremlin's answers hold for values on which Doris's SQL differs from Java, or may. */
@Tag("server")
class EdgeValuesTest {
  @Test
  void keepsGremlinsAnswers() throws Exception {
    String url = DorisServer.chosen().orElseThrow().newDatabase().url();
    initialize(url);
    try (DorisGraph graph = DorisGraph.open(settings(url))) {
      GraphTraversalSource g = graph.traversal();
      g.addV().property("note", "").property("size", 2.5e-5).iterate();
      g.addV().property("note", "\"\"\"").iterate();
      g.addV().iterate();
      g.tx().commit();

      for (P<String> empty :
          List.of(
              TextP.containing(""),
              TextP.startingWith(""),
              TextP.endingWith(""),
              TextP.regex(""))) {
        assertThat(g.V().has("note", empty).values("note").toList())
            .containsExactlyInAnyOrder("", "\"\"\"");
      }
      assertThat(g.V().has("note", TextP.notContaining("")).toList()).isEmpty();
      assertThat(g.V().has("note", "\"\"\"").count().next()).isOne();
      assertThat(g.V().values("size").sum().next()).isEqualTo(2.5e-5);
      assertThat(
              g.withSack(1.0)
                  .V()
                  .sack(Operator.div)
                  .by(__.values("size").math("_ - _"))
                  .sack()
                  .next())
          .isEqualTo(Double.POSITIVE_INFINITY);
    }
  }
}
