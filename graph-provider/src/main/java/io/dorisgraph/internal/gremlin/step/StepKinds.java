package io.dorisgraph.internal.gremlin.step;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.PopContaining;
import org.apache.tinkerpop.gremlin.process.traversal.step.Seedable;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AllStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AnyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DiscardStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NoneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.FailStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.StartStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.RequirementsStep;
import org.apache.tinkerpop.gremlin.structure.T;

/** What a step is, as far as that decides where a traversal can be cut into SQL and the JVM. */
public final class StepKinds {
  public static final String CYPHER_SERVICE = "dorisgraph.cypher";

  private StepKinds() {}

  /** Whether it passes on every traverser as it is. */
  public static boolean changesNothing(Step<?, ?> step) {
    return step instanceof NoOpBarrierStep
        || step instanceof IdentityStep
        || step instanceof CheckpointStep
        || measures(step)
        || endsLoop(step)
        || step.getClass() == ComputerAwareStep.EndStep.class
        || (step.getClass() == StartStep.class && ((StartStep<?>) step).getStart() == null);
  }

  /** Whether {@code profile()} has put it after another step. */
  public static boolean measures(Step<?, ?> step) {
    return step instanceof ProfileStep;
  }

  public static boolean addsRequirements(Step<?, ?> step) {
    return step instanceof RequirementsStep;
  }

  public static boolean endsLoop(Step<?, ?> step) {
    return step instanceof RepeatStep.RepeatEndStep;
  }

  public static boolean writes(Step<?, ?> step) {
    return step instanceof Mutating;
  }

  public static boolean callsService(Step<?, ?> step) {
    return step instanceof CallStepContract;
  }

  /** Whether it runs a query in Cypher, which may write. */
  public static boolean callsCypher(Step<?, ?> step) {
    return step instanceof CallStepContract<?, ?> call
        && CYPHER_SERVICE.equals(call.getServiceName());
  }

  /** Whether it is {@code V()} or {@code E()}. */
  public static boolean scans(Step<?, ?> step) {
    return step instanceof GraphStep;
  }

  /** Whether it is such a one that is run for each traverser that arrives. */
  public static boolean scansAgain(Step<?, ?> step) {
    return step instanceof GraphStep<?, ?> source && !source.isStartStep();
  }

  /** How many ids a {@code V()} or an {@code E()} is given. Any other step has none. */
  public static int idCount(Step<?, ?> step) {
    return step instanceof GraphStep<?, ?> source && source.getIds() != null
        ? source.getIds().length
        : 0;
  }

  public static boolean isHas(Step<?, ?> step) {
    return step instanceof HasStep;
  }

  public static boolean hops(Step<?, ?> step) {
    return step instanceof VertexStep;
  }

  /**
   * How many of the first steps are a {@code V()} or an {@code E()} with its {@code has()} filters.
   */
  public static int scanLength(List<Step<?, ?>> steps) {
    return scans(steps.get(0))
        ? 1 + (int) steps.stream().skip(1).takeWhile(HasStep.class::isInstance).count()
        : 0;
  }

  /** Whether, as the first step of a traversal, it needs no input. */
  public static boolean makesFirstTraversers(Step<?, ?> step) {
    return GraphStep.isStartStep(step)
        || step instanceof InjectStep
        || (step instanceof UnionStep<?, ?> union && union.isStart());
  }

  /**
   * Whether it only drops traversers, each by what it holds. Such steps give the same result in any
   * order.
   */
  public static boolean onlyFilters(Step<?, ?> step) {
    return Stream.of(
                HasStep.class,
                IsStep.class,
                TraversalFilterStep.class,
                NotStep.class,
                ConnectiveStep.class,
                WherePredicateStep.class,
                WhereTraversalStep.class,
                AllStep.class,
                AnyStep.class,
                NoneStep.class)
            .anyMatch(type -> type.isInstance(step))
        && !Steps.anyWithin(
            step,
            each ->
                seesEachTraverser(each)
                    || each instanceof Seedable
                    || each instanceof FailStep
                    || callsService(each));
  }

  /** The side effect that it adds to, if any. */
  public static Optional<String> filledKey(Step<?, ?> step) {
    return step instanceof SideEffectCapable<?, ?> writer
        ? Optional.of(writer.getSideEffectKey())
        : Optional.empty();
  }

  /**
   * Whether some step can tell one traverser of bulk 2 from two of bulk 1, or sees what an earlier
   * traverser did.
   */
  public static boolean anySeesEachTraverser(Traversal.Admin<?, ?> root) {
    return root.getSideEffects().getSackInitialValue() != null
        || Steps.all(root).stream().anyMatch(StepKinds::seesEachTraverser);
  }

  private static boolean seesEachTraverser(Step<?, ?> step) {
    // A child traversal runs once for a traverser, whatever its bulk.
    return writes(step)
        || step instanceof LambdaHolder
        || (step instanceof SideEffectCapable && !step.getTraversal().isRoot())
        || (step instanceof Grouping<?, ?, ?> group
            && Steps.of(group.getValueTraversal()).stream().anyMatch(StepKinds::hasBarrierInBranch))
        || (step instanceof OptionalStep && Steps.anyWithin(step, StepKinds::isBarrier));
  }

  /** Where the steps begin that only dispose of the traversal's results. */
  public static int epilogueStart(Traversal.Admin<?, ?> traversal) {
    List<Step<?, ?>> steps = Steps.of(traversal);
    int start = steps.size();
    while (start > 0 && disposesOfResults(steps.get(start - 1))) {
      start--;
    }
    return start;
  }

  /** Whether the step, and all after it, only dispose of the traversal's results. */
  public static boolean isEpilogue(Step<?, ?> step) {
    Step<?, ?> next = step;
    while (disposesOfResults(next)) {
      next = next.getNextStep();
    }
    return next instanceof EmptyStep;
  }

  private static boolean disposesOfResults(Step<?, ?> step) {
    return step instanceof DiscardStep
        || addsRequirements(step)
        || step instanceof StatementsStep
        || measures(step)
        || step instanceof ProfileSideEffectStep
        || (step instanceof SideEffectCapStep<?, ?> cap
            && cap.getSideEffectKeys().equals(List.of(ProfileSideEffectStep.DEFAULT_METRICS_KEY)));
  }

  private static boolean isBarrier(Step<?, ?> step) {
    return step instanceof Barrier && !changesNothing(step);
  }

  private static boolean hasBarrierInBranch(Step<?, ?> step) {
    return step instanceof TraversalParent parent
        && parent.getGlobalChildren().stream()
            .flatMap(child -> Steps.of(child).stream())
            .anyMatch(each -> isBarrier(each) || hasBarrierInBranch(each));
  }

  /** Whether it asks for all the objects that have one label, as {@code select(all, 'a')} does. */
  public static boolean readsEveryBinding(Step<?, ?> step) {
    return step instanceof PopContaining reader
        && reader.getPopInstructions().stream()
            .anyMatch(read -> read.getPop() == Pop.all || read.getPop() == Pop.mixed);
  }

  /** Tests whether an element of a label may come out of these steps, by their last filters. */
  public static Predicate<String> labelsLeftBy(List<Step<?, ?>> steps) {
    List<P<?>> tests =
        Lists.reverse(steps).stream()
            .takeWhile(StepKinds::onlyFilters)
            .filter(StepKinds::isHas)
            .flatMap(step -> ((HasStep<?>) step).getHasContainers().stream())
            .filter(test -> T.label.getAccessor().equals(test.getKey()))
            .<P<?>>map(HasContainer::getPredicate)
            .toList();
    return label -> tests.stream().allMatch(test -> passes(test, label));
  }

  @SuppressWarnings("unchecked") // TinkerPop's predicates take a value of any type.
  private static boolean passes(P<?> test, String label) {
    return ((P<Object>) test).test(label);
  }

  /** Whether it is an elementMap() or a valueMap() that has no label. */
  public static boolean mapsElements(Step<?, ?> step) {
    return (step instanceof ElementMapStep || step instanceof PropertyMapStep)
        && step.getLabels().isEmpty();
  }
}
