package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.planner.Planner;
import io.dorisgraph.internal.structure.Database;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A plan is made before TinkerPop's last strategies, and of steps that may never run. */
class TranslationTest extends GraphTest {
  private static final String CHAIN =
      "g.addV('a').property(id, 'a').as('a').addV('b').property(id, 'b').addE('e').from('a')";

  /** Lets no hop reach a vertex of the label b. */
  private static final class LateFilter
      extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
      implements TraversalStrategy.FinalizationStrategy {
    private static final long serialVersionUID = 1L;

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
      for (VertexStep<?> hop : TraversalHelper.getStepsOfClass(VertexStep.class, traversal)) {
        traversal.addStep(
            TraversalHelper.stepIndex(hop, traversal) + 1,
            new HasStep<>(traversal, new HasContainer("~label", P.neq("b"))));
      }
    }
  }

  static Stream<String> traversals() {
    return Stream.of(
        "g.V().as('~x').out().select('~x')",
        "g.V('a').as('~x').out().path().select(keys)",
        "g.V().hasLabel('none').group('x').by(label).by(V().cap('x'))",
        "g.V('a').repeat(identity()).emit().limit(6000).count()",
        "g.V().hasLabel('none')."
            + "project('a', 'b', 'c', 'd', 'e', 'f').by(".repeat(12)
            + "out()"
            + ")".repeat(12));
  }

  @ParameterizedTest
  @MethodSource("traversals")
  void answersAsTinkerGraphDoes(String query) {
    commit(CHAIN);
    GraphTraversalSource oracle = Oracle.traversal(Oracle.open());
    Oracle.answers(oracle, CHAIN);

    assertThat(Oracle.answers(g, query)).isEqualTo(Oracle.answers(oracle, query));
  }

  @Test
  void followsAStrategyThatRunsAfterOurs() {
    commit(CHAIN);

    assertThat(g.V().out().id().toList()).containsExactly("b");
    assertThat(g.withStrategies(new LateFilter()).V().out().id().toList()).isEmpty();
  }

  @Test
  void aPlanThatIsTooLargeToKeepIsMadeOnce() {
    commit(CHAIN);
    Planner planner = Database.of(graph).planner();
    long before = planner.lowerings();
    List<String> labels = IntStream.range(0, 3_000).mapToObj(i -> i == 0 ? "a" : "l" + i).toList();

    assertThat(g.V().hasLabel(P.within(labels)).id().toList()).containsExactly("a");
    assertThat(planner.lowerings()).isEqualTo(before + 1);
  }
}
