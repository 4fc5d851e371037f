package io.dorisgraph.internal.gremlin;

import io.dorisgraph.internal.analytics.AlgorithmHost;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.gremlin.computer.AlgorithmStep;
import io.dorisgraph.internal.gremlin.computer.ShortestPathStep;
import io.dorisgraph.internal.gremlin.step.StatementsStep;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.gremlin.strategy.GraphSteps;
import io.dorisgraph.internal.gremlin.strategy.IdOperands;
import io.dorisgraph.internal.gremlin.strategy.RegexPredicates;
import io.dorisgraph.internal.gremlin.strategy.TextFilters;
import io.dorisgraph.internal.gremlin.write.BulkReadStep;
import io.dorisgraph.internal.gremlin.write.ForeignElementCheck;
import io.dorisgraph.internal.gremlin.write.UpsertSearches;
import io.dorisgraph.internal.gremlin.write.WritingGraph;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.options.StepOptions;
import io.dorisgraph.internal.settings.MemoryBudget;
import io.dorisgraph.internal.structure.ComputedProperties;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.DorisTraversal;
import io.dorisgraph.internal.structure.IndexAccess;
import io.dorisgraph.internal.structure.SourceStrategies;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.structure.WorldGraph;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * Points a traversal at its world, and picks its executor. It runs on the graph index if that is
 * ready and fit for it. If not, SQL does what SQL can.
 *
 * <pre>
 * V().has('a', 1).out().count()            ->  Memory[V, has, out, count], or Sql[V, has, out, count]
 * V().out().coin(0.5).out().values('a')    ->  Sql[V, out], coin, Sql[out, values]
 * V().hasId('x').where(out().coin(0.5))    ->  Sql[V('x')], where(out().coin(0.5))
 * </pre>
 */
public final class DorisStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.ProviderOptimizationStrategy>
    implements TraversalStrategy.ProviderOptimizationStrategy,
        SourceStrategies.Required,
        DorisTraversal.Preparer {
  private static final long serialVersionUID = 1L;

  private static final Choice WRITES = new Choice(Choice.Reason.NOT_SERVED, "it writes");
  private static final Choice NOT_COVERED =
      new Choice(
          Choice.Reason.NOT_SERVED,
          "it does not begin with a step that the operators cover, or a later one scans edges or selects all of a label");

  DorisStrategy() {}

  @Override
  public Step<Vertex, Vertex> scan(Traversal.Admin<?, ?> root, Object[] ids) {
    return Steps.scanOfVertices(root, ids);
  }

  @Override
  public void prepare(Traversal.Admin<?, ?> root, Runnable applyStrategies) {
    Preparation preparation = Preparation.of(root, graph -> Database.of(graph).executor());
    if (preparation == null) {
      applyStrategies.run();
    } else if (!planAsKnown(root, preparation)) {
      applyStrategies.run();
      preparation.learn();
    }
  }

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    if (!traversal.isRoot()) {
      return;
    }
    for (Step<?, ?> step : Steps.all(traversal)) {
      IdOperands.convert(step);
      RegexPredicates.makeInterruptible(step);
    }
    if (!(traversal.getGraph().orElse(null) instanceof WorldGraph graph)) {
      return;
    }
    Options options = Options.of(traversal);
    Workspace workspace = options.applyTo(Workspace.of(graph));
    if (graph instanceof WritingGraph writing) {
      planWithinWrite(traversal, writing, workspace, options);
    } else {
      planRequest(traversal, bindAlgorithms(traversal, workspace), options);
    }
  }

  /** Gives false if no program is known for the traversal, or the index is not ready for it. */
  private static boolean planAsKnown(Traversal.Admin<?, ?> root, Preparation preparation) {
    MemoryPlan plan = preparation.knownPlan();
    if (plan == null) {
      return false;
    }
    StepOptions.refuseIn(root.getBytecode());
    Options options = Options.of(root);
    Workspace workspace = options.applyTo(Workspace.of(root.getGraph().orElseThrow()));
    IndexAccess index = IndexAccess.of(workspace, options.executor(), options.cache());
    if (!index.isReady(plan.needs())) {
      return false;
    }
    admit(root, false, workspace, options);
    PreparedStep.replace(root, preparation, index, plan);
    root.lock();
    return true;
  }

  /** For a traversal that a step of a writing one has started, as mergeV() does to search. */
  private static void planWithinWrite(
      Traversal.Admin<?, ?> traversal, WritingGraph writing, Workspace workspace, Options given) {
    writing.resumeRequest();
    Options options = bind(traversal, workspace, given);
    UpsertSearches.note(traversal.getStartStep(), workspace.buffer());
    StatementsStep.addToProfile(traversal);
    boolean served = writing.serve(traversal.getStartStep());
    if (options.pushdown() && !served) {
      new Fragmenter(traversal, backend(workspace, WRITES), workspace, options).split();
    }
  }

  private static void planRequest(
      Traversal.Admin<?, ?> traversal, Workspace workspace, Options given) {
    boolean writes = Steps.all(traversal).stream().anyMatch(StepKinds::writes);
    admit(traversal, writes, workspace, given);
    Options options = bind(traversal, workspace, given);
    if (writes) {
      UpsertSearches.noteWithin(traversal, workspace.buffer());
    }
    StatementsStep.addToProfile(traversal);
    if (!options.pushdown() || workspace.hasComputedProperties()) {
      return;
    }
    Database database = Database.of(workspace.graph());

    IndexAccess index = IndexAccess.of(workspace, options.executor(), options.cache());
    Optional<Choice> obstacle = writes ? Optional.of(WRITES) : index.obstacle();
    MemoryPlan plan =
        obstacle.isPresent() ? null : MemoryPlan.of(traversal, database.executor().programs());
    Choice choice;
    if (plan == null) {
      choice = obstacle.orElse(NOT_COVERED);
    } else {
      choice = index.isReady(plan.needs()) ? plan.choice() : index.request(plan.needs());
    }
    FragmentContext sql = backend(workspace, choice);
    if (options.explained()) {
      new Fragmenter(traversal, sql, workspace, options.uncached()).split();
    } else if (plan != null && choice.reason().isInMemory()) {
      MemoryStep.replace(
          traversal, new MemoryContext(index, database.executor(), sql, options), plan);
    } else {
      database.executor().note(choice);
      new Fragmenter(traversal, sql, workspace, options).split();
    }
  }

  /** Returns the world in which the traversal sees the properties that its algorithms compute. */
  private static Workspace bindAlgorithms(Traversal.Admin<?, ?> root, Workspace workspace) {
    MemoryBudget memory = Database.of(workspace.graph()).store().resources().memory();
    TraversalHelper.getStepsOfClass(ShortestPathStep.class, root)
        .forEach(step -> step.limit(Math.max(memory.operatorBytes(), memory.prefetchBytes())));
    List<AlgorithmStep> steps = TraversalHelper.getStepsOfClass(AlgorithmStep.class, root);
    if (steps.isEmpty()) {
      return workspace;
    }
    AlgorithmHost host = AlgorithmHost.of(Database.of(workspace.graph()));
    ComputedProperties computed = new ComputedProperties();
    steps.forEach(step -> step.bind(name -> Strategies.algorithmFor(root, host, name), computed));
    return workspace.with(computed);
  }

  private static void admit(
      Traversal.Admin<?, ?> traversal, boolean writes, Workspace workspace, Options options) {
    if (StepKinds.callsCypher(traversal.getStartStep())) {
      workspace.transaction().prepareToWrite();
    }
    options.admit(workspace, writes, StepKinds.callsService(traversal.getStartStep()));
    traversal.setGraph(writes ? new WritingGraph(workspace, traversal) : workspace.graph());
    ForeignElementCheck.refuse(traversal, workspace);
  }

  private static FragmentContext backend(Workspace workspace, Choice choice) {
    Database database = Database.of(workspace.graph());
    return new FragmentContext(
        database.store(), database.planner(), database.viewTracker(), choice, false);
  }

  /** Binds the traversal's steps to the world, and returns the options that apply from then on. */
  private static Options bind(
      Traversal.Admin<?, ?> traversal, Workspace workspace, Options options) {
    Database database = Database.of(workspace.graph());
    BulkReadStep.replaceIn(traversal, database.store());
    boolean hasTextFilters = TextFilters.resolve(traversal, workspace, database.search());
    GraphSteps.bind(traversal, workspace);
    // The ids that they stand for change with each commit, so no result may be kept.
    return hasTextFilters ? options.uncached() : options;
  }
}
