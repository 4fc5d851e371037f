package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.row.Writers;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A hop skips the rows of its start only while every edge is sure to have both of its ends. */
class DanglingEdgesTest extends GraphTest {
  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  @BeforeEach
  void addAnEdge() {
    commit("g.addV('part').property(id, 'a').addE('in').to(__.addV('product').property(id, 'b'))");
  }

  @Test
  void readsOnlyEdgesWhereCommitsHaveWrittenEveryRow() {
    assertThat(sqlOf(g.V().hasLabel("part").out().count())).doesNotContain("entity_common");
    assertThat(sqlOf(g.V("a").out().out().out().count())).doesNotContain("entity_common");
    assertThat(g.V().hasLabel("part").out().count().next()).isOne();
    assertThat(g.V().hasLabel("product").out().count().next()).isZero();
  }

  @Test
  void startsFromVerticesWhereTheTablesCameWithRows() {
    sql(
        "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('main', 'e', 'gone', 'part', 'b', 'product', 'in')");
    reopen();

    assertThat(g.V().hasLabel("part").out().count().next()).isOne();
    assertThat(g.with("cache", false).V("gone").out().count().next()).isZero();
    assertThat(g.V("b").in().id().toList()).containsExactlyInAnyOrder("a", "gone");
  }

  private String sqlOf(GraphTraversal<?, ?> traversal) {
    return Explanation.of(traversal.asAdmin(), store().dialect()).sql().get(0);
  }
}
