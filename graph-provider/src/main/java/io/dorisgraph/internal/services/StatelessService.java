package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.gremlin.Strategies;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.service.Service;

/** A service that is its own factory, and either starts a traversal or stands within one. */
@SuppressWarnings("rawtypes") // TinkerPop's interfaces take raw maps.
abstract class StatelessService<I, R> implements Service<I, R>, Service.ServiceFactory<I, R> {
  private final String name;
  private final Service.Type type;
  private final ImmutableMap<String, String> parameters;

  StatelessService(String name, Service.Type type, ImmutableMap<String, String> parameters) {
    this.name = name;
    this.type = type;
    this.parameters = parameters;
  }

  /** A source with the caller's world and strategies. */
  static GraphTraversalSource source(ServiceCallContext context) {
    return Strategies.sourceOf(TraversalHelper.getRootTraversal(context.getTraversal()));
  }

  /**
   * Checks that the traversal may change the database outside its transaction, and notes that it
   * does.
   */
  final void beginLastingWrite(GraphTraversalSource g) {
    if (g.getStrategies().getStrategy(ReadOnlyStrategy.class).isPresent()) {
      throw new DorisGraphException(
          ErrorCode.READ_ONLY, getName() + " writes, and this traversal has ReadOnlyStrategy");
    }
    Workspace.of(g.getGraph()).beginLastingWrite();
  }

  @Override
  public final String getName() {
    return name;
  }

  @Override
  public final Service.Type getType() {
    return type;
  }

  @Override
  public final Set<Service.Type> getSupportedTypes() {
    return Set.of(type);
  }

  @Override
  public final Map<String, String> describeParams() {
    return parameters;
  }

  @Override
  public final Service<I, R> createService(boolean isStart, Map given) {
    if (isStart != isStart()) {
      throw new UnsupportedOperationException(
          isStart
              ? Service.Exceptions.cannotStartTraversal
              : Service.Exceptions.cannotUseMidTraversal);
    }
    return this;
  }

  @Override
  public final void close() {}
}
