package io.dorisgraph.internal.plan.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Node.Endpoint.Side;
import io.dorisgraph.internal.row.Entity;
import org.junit.jupiter.api.Test;

class SkipEdgesTest extends RuleFixture {
  private static final Node OUT_EDGES = hop(Direction.OUT, "a", Entity.EDGE);

  @Override
  Rule rule() {
    return new SkipEdges();
  }

  @Test
  void firesOnTheWayToTheFarVertexAndTakesTheLastPosition() {
    Node.Filter filter = has("days", 3);
    GraphQuery query = apply(VERTICES, OUT_EDGES, filter, new Node.Endpoint(Side.TARGET));

    assertThat(query.plan().nodes())
        .containsExactly(VERTICES, hop(Direction.OUT, "a", Entity.VERTEX, filter.condition()));
    assertThat(query.positions()).containsExactly(0, 3);
    assertThat(rewrite(hop(Direction.BOTH, "a", Entity.EDGE), new Node.Endpoint(Side.OTHER)))
        .containsExactly(hop(Direction.BOTH, "a", Entity.VERTEX));
  }

  @Test
  void firesWhereEdgesAreOnlyCountedOrSought() {
    assertThat(rewrite(OUT_EDGES, COUNT)).containsExactly(out("a"), COUNT);
    assertThat(rewrite(semiJoin(OUT_EDGES))).containsExactly(semiJoin(out("a")));
  }

  @Test
  void doesNotFireWhereTheEdgeOrItsNearVertexMatters() {
    assertUnchanged(VERTICES, OUT_EDGES);
    assertUnchanged(OUT_EDGES, new Node.Endpoint(Side.SOURCE));
    assertUnchanged(hop(Direction.BOTH, "a", Entity.EDGE), new Node.Endpoint(Side.TARGET));
    assertUnchanged(OUT_EDGES, new Node.Bind("e"), new Node.Endpoint(Side.TARGET));
    keepsPaths = true;
    assertUnchanged(OUT_EDGES, new Node.Endpoint(Side.TARGET));
  }
}
