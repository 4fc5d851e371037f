package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.row.Writers;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

/**
 * With shared writers a read may lag. It may not mix two states, and a write may not lag at all.
 */
class LaggingCachesTest extends GraphTest {
  LaggingCachesTest() {
    settings.setProperty(DorisGraph.CACHE_TTL_SECONDS, 600);
  }

  @Override
  protected Writers writers() {
    return Writers.SHARED;
  }

  @Test
  void aReadDoesNotMixCachedRowsWithNewOnes() {
    commit("g.addV().property(id, 'a').property('n', 1).addV().property(id, 'b').property('n', 1)");
    IntStream.range(0, 3).forEach(run -> g.V("a").values("n").toList());
    graph.tx().rollback();
    sql("UPDATE entity_common SET attributes = '{\"n\": 2}' WHERE world_id = 'main'");

    for (int run = 0; run < 3; run++) {
      assertThat(g.V("a", "b").values("n").toList()).containsExactly(2, 2);
      assertThat(g.V("a", "b").toList()).extracting(each -> each.value("n")).containsExactly(2, 2);
    }
  }

  @Test
  void aBatchOfMergesSeesWhatAnotherProgramHasJustAdded() {
    String merges = "g.inject([[name: 'x'], [name: 'y']]).unfold().mergeV()";
    Oracle.answers(g, merges);
    graph.tx().rollback();
    insert("other", "x");
    commit(merges);

    assertThat(g.with("cache", false).V().values("name").toList())
        .containsExactlyInAnyOrder("x", "y");
  }

  @Test
  void aReadInTheMiddleOfAWriteDoesNotLetItDecideOnCachedRows() {
    IntStream.range(0, 3).forEach(run -> assertThat(g.V("other").toList()).isEmpty());
    graph.tx().rollback();
    insert("other", "x");

    g.inject(0).sideEffect(unused -> g.V().count().next()).mergeV(Map.of(T.id, "other")).iterate();
    graph.tx().commit();

    assertThat(g.with("cache", false).V().values("name").toList()).containsExactly("x");
  }

  private void insert(String id, String name) {
    sql(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) VALUES ('main', '%s', 'vertex', '{\"name\": \"%s\"}')"
            .formatted(id, name));
  }
}
