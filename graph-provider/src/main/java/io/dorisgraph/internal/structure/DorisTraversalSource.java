package io.dorisgraph.internal.structure;

import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;

/** A traversal source that passes its options, and so its world, on to {@code tx().begin()}. */
public class DorisTraversalSource extends GraphTraversalSource {
  public DorisTraversalSource(Graph graph) {
    super(
        graph,
        SourceStrategies.ownCopy(TraversalStrategies.GlobalCache.getStrategies(graph.getClass())));
  }

  @Override
  public Transaction tx() {
    return new BoundTransaction(
        graph, strategies.getStrategy(OptionsStrategy.class).orElse(OptionsStrategy.EMPTY));
  }
}
