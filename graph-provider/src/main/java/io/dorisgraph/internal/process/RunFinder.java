package io.dorisgraph.internal.process;

import io.dorisgraph.internal.process.compile.Compiler;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.process.pipeline.Context;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Grouping;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.OptionalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DiscardStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.ProfileSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.RequirementsStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;

/**
 * Finds the longest runs of steps that compile, and puts a {@link SqlStep} in the place of each.
 */
final class RunFinder {
  /** Longer runs would pass the engines' limits on the depth of a statement. */
  private static final int MAX_STEPS = 150;

  private final Traversal.Admin<?, ?> root;
  private final Workspace workspace;
  private final Options options;
  private final Optional<String> signature;
  private final boolean needsPaths;

  /**
   * Whether some step can tell one traverser of bulk 2 from two of bulk 1, or sees what an earlier
   * traverser did. If such a step runs in the JVM then so do the hops, in the order and the bulks
   * that TinkerGraph has.
   */
  private final boolean seesEachTraverser;

  RunFinder(Traversal.Admin<?, ?> root, Workspace workspace, Options options) {
    this.options = options;
    this.signature = options.cache() ? Planner.signature(root) : Optional.empty();
    this.root = root;
    this.workspace = workspace;
    this.needsPaths = requires(Steps.of(root), TraverserRequirement.PATH);
    this.seesEachTraverser =
        root.getSideEffects().getSackInitialValue() != null
            || requires(Steps.of(root), TraverserRequirement.ONE_BULK)
            || anyWithin(Steps.of(root), RunFinder::seesEachTraverser);
  }

  void split() {
    split(root);
  }

  /** Whether the step, and all after it, only dispose of the traversal's results. */
  static boolean isEpilogue(Step<?, ?> step) {
    Step<?, ?> next = step.getNextStep();
    return step instanceof EmptyStep
        || (isEpilogue(next)
            && (step instanceof DiscardStep
                || step instanceof RequirementsStep
                || step instanceof StatementsStep
                || step instanceof ProfileStep
                || step instanceof ProfileSideEffectStep
                || (step instanceof SideEffectCapStep<?, ?> cap
                    && cap.getSideEffectKeys()
                        .equals(List.of(ProfileSideEffectStep.DEFAULT_METRICS_KEY)))));
  }

  private void split(Traversal.Admin<?, ?> traversal) {
    for (int index = 0; index < traversal.getSteps().size(); index++) {
      Step<?, ?> step = Steps.of(traversal).get(index);
      boolean whole = traversal.isRoot() && index == 0 && isStart(step);
      boolean resumes =
          (step instanceof GraphStep<?, ?> source && !source.isStartStep() && !isForeseen(source))
              || (step instanceof VertexStep && mayReadAhead(traversal, index));
      boolean replaced = (whole || resumes) && replaceRun(traversal, index, whole);
      if (!replaced && step instanceof TraversalParent parent) {
        parent.getLocalChildren().forEach(this::split);
        parent.getGlobalChildren().forEach(this::split);
      }
    }
  }

  private static boolean isStart(Step<?, ?> step) {
    return GraphStep.isStartStep(step)
        || step instanceof InjectStep
        || (step instanceof UnionStep<?, ?> union && union.isStart());
  }

  private boolean isForeseen(GraphStep<?, ?> source) {
    return root.getGraph().orElse(null) instanceof WritingGraph writing && writing.foresees(source);
  }

  /** Whether a step may take a batch of traversers before it passes on the first. */
  private boolean mayReadAhead(Traversal.Admin<?, ?> traversal, int index) {
    // A child traversal is given its traversers one by one; their cohorts do its batching.
    return traversal.isRoot()
        && !seesEachTraverser
        && !anyWithin(Steps.of(traversal).subList(0, index), SideEffectCapable.class::isInstance);
  }

  private boolean replaceRun(Traversal.Admin<?, ?> traversal, int start, boolean whole) {
    List<Step<?, ?>> rest =
        List.copyOf(Steps.of(traversal).subList(start, traversal.getSteps().size()));
    // The end of a repeat()'s body must stay where its loop can find it.
    int all =
        (int)
            rest.stream()
                .takeWhile(step -> !(step instanceof RepeatStep.RepeatEndStep || isEpilogue(step)))
                .count();
    int length = Math.min(all, MAX_STEPS);
    Explanation.Cause cause =
        new Explanation.Cause(
            length < all
                ? "one statement takes at most " + MAX_STEPS + " steps"
                : "a strategy adds it after the rest is compiled");
    while (true) {
      boolean everything = whole && length == all && !requires(rest, TraverserRequirement.ONE_BULK);
      if (seesEachTraverser && !everything) {
        int safe =
            rest.get(0) instanceof GraphStep
                ? 1 + (int) rest.stream().skip(1).takeWhile(HasStep.class::isInstance).count()
                : 0;
        cause = safe < length ? cause.because("writes, or sees each traverser on its own") : cause;
        length = Math.min(length, safe);
      }
      List<Step<?, ?>> steps = rest.subList(0, length);
      // What never comes to the graph is not worth a statement.
      if (!anyWithin(steps, step -> step instanceof GraphStep || step instanceof VertexStep)) {
        return false;
      }
      Run run =
          new Run(
              workspace,
              options,
              signature,
              whole,
              history(traversal, rest.subList(length, rest.size())),
              cause);
      try {
        run.plan(steps, run.sampleContext(rest.get(0), workspace.store().dialect()));
        SqlStep.replace(traversal, start, steps, run);
        return true;
      } catch (Compiler.Declined declined) {
        // The first refusal is the one to mend. A shorter run may fail only for being short.
        cause =
            cause.culprit().isEmpty()
                ? Explanation.Cause.of(declined)
                : cause.because("runs in the JVM");
        length = declined.index();
      }
    }
  }

  private Context.History history(Traversal.Admin<?, ?> traversal, List<Step<?, ?>> later) {
    if (traversal.isRoot() ? requires(later, TraverserRequirement.PATH) : needsPaths) {
      return Context.History.PATH;
    }
    return traversal.isRoot() && later.stream().allMatch(RunFinder::isEpilogue)
        ? Context.History.NONE
        : Context.History.LABELS;
  }

  private static boolean seesEachTraverser(Step<?, ?> step) {
    // A child traversal runs once for a traverser, whatever its bulk.
    return step instanceof Mutating
        || step instanceof LambdaHolder
        || (step instanceof SideEffectCapable && !step.getTraversal().isRoot())
        || (step instanceof Grouping<?, ?, ?> group
            && Steps.of(group.getValueTraversal()).stream().anyMatch(Steps::hasBarrierInBranch))
        || (step instanceof OptionalStep && Steps.anyWithin(step, Steps::isBarrier));
  }

  private static boolean requires(List<Step<?, ?>> steps, TraverserRequirement requirement) {
    return anyWithin(steps, step -> step.getRequirements().contains(requirement));
  }

  private static boolean anyWithin(List<Step<?, ?>> steps, Predicate<Step<?, ?>> test) {
    return steps.stream().anyMatch(step -> Steps.anyWithin(step, test));
  }
}
