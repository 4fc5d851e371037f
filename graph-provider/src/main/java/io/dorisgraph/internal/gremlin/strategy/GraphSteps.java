package io.dorisgraph.internal.gremlin.strategy;

import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Tells {@code V()} and {@code E()} where their elements come from, for when they run in the JVM.
 */
public final class GraphSteps {
  private GraphSteps() {}

  /** Binds each to a world and to its ids. A clone would otherwise ask its original for both. */
  public static void bind(Traversal.Admin<?, ?> traversal, Workspace workspace) {
    for (Step<?, ?> step : Steps.all(traversal)) {
      if (step.getClass() == GraphStep.class) {
        bind((GraphStep<?, ?>) step, workspace);
      }
    }
  }

  /** Has each {@code V()} among these steps, at any depth, find its vertices in another way. */
  @SuppressWarnings("unchecked")
  public static void bindVertices(
      List<Step<?, ?>> steps, Function<Object @Nullable [], Iterator<Vertex>> lookup) {
    for (Step<?, ?> step : Steps.all(steps)) {
      if (step.getClass() == GraphStep.class && ((GraphStep<?, ?>) step).returnsVertex()) {
        GraphStep<?, Vertex> source = (GraphStep<?, Vertex>) step;
        Object[] ids = source.getIds();
        source.setIteratorSupplier(() -> lookup.apply(ids));
      }
    }
  }

  private static <E extends Element> void bind(GraphStep<?, E> source, Workspace workspace) {
    foldIds(source);
    Object[] ids = source.getIds();
    Class<E> type = source.getReturnClass();
    source.setIteratorSupplier(() -> workspace.elements(type, ids));
  }

  /** Turns {@code V().hasId(1)} into {@code V(1)}. */
  private static void foldIds(GraphStep<?, ?> source) {
    for (Step<?, ?> next = source.getNextStep();
        next instanceof HasStep || next instanceof NoOpBarrierStep;
        next = next.getNextStep()) {
      if (next instanceof HasStep<?> has) {
        for (HasContainer container : List.copyOf(has.getHasContainers())) {
          if (source.getIds() != null && GraphStep.processHasContainerIds(source, container)) {
            has.removeHasContainer(container);
          }
        }
      }
    }
  }
}
