package io.dorisgraph.internal.process;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.store.ChangeClock;
import io.dorisgraph.internal.structure.HeldRows;
import io.dorisgraph.internal.structure.SourceStrategies;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.structure.WorldGraph;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Element;

/**
 * Points a traversal at its world, and hands what SQL can do to SQL.
 *
 * <pre>
 * V().has('a', 1).out().count()            ->  Sql[V, has, out, count]
 * V().out().coin(0.5).out().values('a')    ->  Sql[V, out], coin, Sql[out, values]
 * V().hasId('x').where(out().coin(0.5))    ->  Sql[V('x')], where(out().coin(0.5))
 * </pre>
 */
public final class DorisStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.ProviderOptimizationStrategy>
    implements TraversalStrategy.ProviderOptimizationStrategy, SourceStrategies.Required {
  private static final long serialVersionUID = 1L;

  DorisStrategy() {}

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    if (!traversal.isRoot()) {
      return;
    }
    for (Step<?, ?> step : Steps.all(traversal)) {
      IdOperands.convert(step);
      InterruptibleRegex.useIn(step);
    }
    if (!(traversal.getGraph().orElse(null) instanceof WorldGraph graph)) {
      return;
    }
    Options options = Options.of(traversal);
    Workspace workspace = options.applyTo(Workspace.of(graph));
    if (graph instanceof WritingGraph writing) {
      planWithinWrite(traversal, writing, workspace, options);
    } else {
      planRequest(traversal, workspace, options);
    }
  }

  /** For a traversal that a step of a writing one has started, as mergeV() does to search. */
  private static void planWithinWrite(
      Traversal.Admin<?, ?> traversal, WritingGraph writing, Workspace workspace, Options given) {
    writing.resumeRequest();
    Options options = bind(traversal, workspace, given);
    Searches.note(traversal.getStartStep(), workspace.buffer());
    addStatementsToProfile(traversal);
    boolean served =
        traversal.getStartStep() instanceof GraphStep<?, ?> source && writing.serve(source);
    if (options.pushdown() && !served) {
      new RunFinder(traversal, workspace, options).split();
    }
  }

  private static void planRequest(
      Traversal.Admin<?, ?> traversal, Workspace workspace, Options given) {
    boolean writes = TraversalHelper.anyStepRecursively(Mutating.class::isInstance, traversal);
    admit(traversal, writes, workspace, given);
    Options options = bind(traversal, workspace, given);
    if (writes) {
      Searches.noteWithin(traversal, workspace.buffer());
    }
    boolean isProfiled = addStatementsToProfile(traversal);
    if (!options.pushdown()) {
      return;
    }
    // What is fetched here would be missing from a profile.
    Optional<HeldRows> held =
        options.cache() ? Nearby.gather(traversal, workspace, !isProfiled) : Optional.empty();
    if (held.isPresent()) {
      CachedReadStep.replace(traversal, workspace, options, held.get());
    } else {
      new RunFinder(traversal, workspace, options).split();
    }
  }

  /** Checks that the caller may do this, and starts a request in its world. */
  private static void admit(
      Traversal.Admin<?, ?> traversal, boolean writes, Workspace workspace, Options options) {
    if (writes) {
      workspace.require(Role.WRITER);
      workspace.checkIsPresent();
      workspace.transaction().prepareToWrite();
    }
    // Some services need no world, and the others ask for theirs.
    boolean calls = traversal.getStartStep() instanceof CallStepContract;
    if (!calls) {
      workspace.require(Role.READER);
    }
    if (writes || calls) {
      workspace.traceWrites(options.traceId());
    }
    // Opening the transaction starts a request too. A write must not start from a row that lags.
    workspace.transaction().readWrite();
    workspace
        .store()
        .clock()
        .startRequest(
            !options.cache()
                ? ChangeClock.Reuse.NEVER
                : writes ? ChangeClock.Reuse.IF_CERTAIN : ChangeClock.Reuse.IF_CHECKED);
    traversal.setGraph(writes ? new WritingGraph(workspace, traversal) : workspace.graph());
    Strangers.refuse(traversal, workspace);
  }

  /** Has its steps read the world, and gives the options that hold from there on. */
  private static Options bind(
      Traversal.Admin<?, ?> traversal, Workspace workspace, Options options) {
    BulkReadStep.replaceIn(traversal);
    boolean hasTextFilters = TextFilters.resolve(traversal, workspace);
    bindSources(traversal, workspace);
    // The ids that they stand for change with each commit, so no plan may be kept.
    return hasTextFilters ? options.uncached() : options;
  }

  static void bindSources(Traversal.Admin<?, ?> traversal, Workspace workspace) {
    for (Step<?, ?> step : Steps.all(traversal)) {
      if (step.getClass() == GraphStep.class) {
        prepare((GraphStep<?, ?>) step, workspace);
      }
    }
  }

  /** Gives whether there is a profile. */
  @CanIgnoreReturnValue
  private static boolean addStatementsToProfile(Traversal.Admin<?, ?> traversal) {
    var profile =
        TraversalHelper.getFirstStepOfAssignableClass(ProfileSideEffectStep.class, traversal);
    profile.ifPresent(
        step ->
            traversal.addStep(
                TraversalHelper.stepIndex(step, traversal), new StatementsStep(traversal)));
    return profile.isPresent();
  }

  /** Binds the step to its world and its ids. A clone would otherwise ask its original for both. */
  private static <E extends Element> void prepare(GraphStep<?, E> source, Workspace workspace) {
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
