package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.layout.EngineFeature;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code getSideEffects()} gives after steps that ran as SQL. */
class SideEffectsTest extends GraphTest {
  private static final String NEW_NEIGHBOURS =
      "g.V('oslo').out().aggregate('x').out().where(without('x'))";

  private final GraphTraversalSource oracle = Oracle.traversal(Oracle.open());

  @BeforeEach
  void fill() {
    commit(Samples.DEPOTS);
    Oracle.answers(oracle, Samples.DEPOTS);
  }

  @Test
  void theyAreTinkerGraphs() {
    for (String script :
        List.of(
            NEW_NEIGHBOURS,
            "g.V().aggregate('x').by('name').cap('x')",
            "g.V().local(aggregate('x')).out().cap('x').unfold().count()",
            "g.V().groupCount('x').by(label).cap('x')",
            "g.V().aggregate('x').where(out().not(out())).aggregate('y').cap('x', 'y')",
            "g.V().group('x').by(label).by(count()).cap('x')",
            "g.V().aggregate('x').out().aggregate('x').groupCount('y').by(label).cap('x', 'y')")) {
      Traversal.Admin<?, ?> ours = run(script, g);
      assertThat(Explanation.of(ours, store().dialect()).fallbacks()).as(script).isEmpty();
      assertThat(sideEffects(ours)).as(script).isEqualTo(sideEffects(run(script, oracle)));
    }
  }

  @Test
  void aCallerWhoDoesNotAskPaysNothing() {
    assertThat(statementsOf(() -> run(NEW_NEIGHBOURS, g.with("cache", false)))).isOne();
  }

  @Test
  void theyNeverShowLaterWrites() {
    Traversal.Admin<?, ?> ours = run(NEW_NEIGHBOURS, g);
    commit("g.V('oslo').addE('ships').to(V('cork'))");

    if (store().has(EngineFeature.MULTI_PROCESS)) {
      assertThatThrownBy(() -> sideEffects(ours)).hasMessageContaining("the graph has changed");
    } else {
      assertThat(sideEffects(ours)).isEqualTo(sideEffects(run(NEW_NEIGHBOURS, oracle)));
    }
  }

  @Test
  void theyShowTheTransactionsEarlierWrites() {
    Stream.of(g, oracle).forEach(each -> Oracle.answers(each, "g.V('riga').drop()"));

    assertThat(sideEffects(run(NEW_NEIGHBOURS, g)))
        .isEqualTo(sideEffects(run(NEW_NEIGHBOURS, oracle)));
  }

  private static Traversal.Admin<?, ?> run(String script, GraphTraversalSource source) {
    Traversal.Admin<?, ?> traversal = Scripts.traversal(script, source);
    assertThat(traversal.toList()).isNotEmpty();
    return traversal;
  }

  private static Map<String, String> sideEffects(Traversal.Admin<?, ?> traversal) {
    TraversalSideEffects effects = traversal.getSideEffects();
    // Asking for one must not change another.
    effects.keys().forEach(effects::get);
    return Maps.toMap(effects.keys(), key -> Oracle.describe(effects.get(key)));
  }
}
