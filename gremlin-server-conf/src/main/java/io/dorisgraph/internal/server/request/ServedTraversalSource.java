package io.dorisgraph.internal.server.request;

import io.dorisgraph.internal.language.InterruptibleTraversal;
import io.dorisgraph.internal.structure.DorisTraversalSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * The {@code g} of one request. It has no {@code io()}, whichever strategies are removed. It is
 * public because bytecode is translated by reflection.
 */
public final class ServedTraversalSource extends DorisTraversalSource {
  private final Consumer<Map<String, Object>> onOptions;

  /** Takes whom to tell of {@code with()} options, before anything runs under them. */
  ServedTraversalSource(Graph graph, Consumer<Map<String, Object>> onOptions) {
    super(graph);
    this.onOptions = onOptions;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public GraphTraversalSource withStrategies(TraversalStrategy... added) {
    for (TraversalStrategy<?> strategy : added) {
      if (strategy instanceof OptionsStrategy options) {
        onOptions.accept(options.getOptions());
      }
    }
    return super.withStrategies(added);
  }

  @Override
  public Optional<Class<?>> getAnonymousTraversalClass() {
    return Optional.of(InterruptibleTraversal.class);
  }

  @Override
  public <S> GraphTraversal<S, S> io(String file) {
    throw BytecodeGuard.forbidden(
        "io() would reach the server's files; use the load command there");
  }
}
