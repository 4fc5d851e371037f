package io.dorisgraph.internal.process;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.control.Interrupts;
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

  /**
   * How many of a traversal's last steps are of some kind. Counting from the end, this stays true
   * while runs are replaced from the start.
   *
   * @param fixed those that stay where they are: the epilogue, or the end of a repeat()'s body
   * @param pathless those that do not read the path
   */
  private record Tail(int fixed, int pathless) {
    static Tail of(Traversal.Admin<?, ?> traversal) {
      List<Step<?, ?>> steps = Steps.of(traversal);
      int loopEnd = Iterables.indexOf(steps, RepeatStep.RepeatEndStep.class::isInstance);
      int pathless =
          traversal.isRoot()
              ? Iterables.indexOf(
                  Lists.reverse(steps), step -> requires(List.of(step), TraverserRequirement.PATH))
              : -1;
      return new Tail(
          steps.size() - (loopEnd < 0 ? epilogueStart(traversal) : loopEnd),
          pathless < 0 ? steps.size() : pathless);
    }
  }

  private final Traversal.Admin<?, ?> root;
  private final Workspace workspace;
  private final Options options;
  private final Optional<String> signature;
  private final boolean needsPaths;
  private final boolean needsOneBulk;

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
    this.needsOneBulk = requires(Steps.of(root), TraverserRequirement.ONE_BULK);
    this.seesEachTraverser =
        root.getSideEffects().getSackInitialValue() != null
            || needsOneBulk
            || anyWithin(Steps.of(root), RunFinder::seesEachTraverser);
  }

  void split() {
    split(root);
  }

  /** Where the steps begin that only dispose of the traversal's results. */
  static int epilogueStart(Traversal.Admin<?, ?> traversal) {
    List<Step<?, ?>> steps = Steps.of(traversal);
    int start = steps.size();
    while (start > 0 && disposesOfResults(steps.get(start - 1))) {
      start--;
    }
    return start;
  }

  /** Whether the step, and all after it, only dispose of the traversal's results. */
  static boolean isEpilogue(Step<?, ?> step) {
    Step<?, ?> next = step;
    while (disposesOfResults(next)) {
      next = next.getNextStep();
    }
    return next instanceof EmptyStep;
  }

  private static boolean disposesOfResults(Step<?, ?> step) {
    return step instanceof DiscardStep
        || step instanceof RequirementsStep
        || step instanceof StatementsStep
        || step instanceof ProfileStep
        || step instanceof ProfileSideEffectStep
        || (step instanceof SideEffectCapStep<?, ?> cap
            && cap.getSideEffectKeys().equals(List.of(ProfileSideEffectStep.DEFAULT_METRICS_KEY)));
  }

  private void split(Traversal.Admin<?, ?> traversal) {
    Tail tail = Tail.of(traversal);
    // A child traversal is given its traversers one by one; their cohorts do its batching.
    boolean mayReadAhead = traversal.isRoot() && !seesEachTraverser;
    for (int index = 0; index < traversal.getSteps().size(); index++) {
      Interrupts.check();
      Step<?, ?> step = Steps.of(traversal).get(index);
      boolean whole = traversal.isRoot() && index == 0 && isStart(step);
      boolean resumes =
          (step instanceof GraphStep<?, ?> source && !source.isStartStep() && !isForeseen(source))
              || (step instanceof VertexStep && mayReadAhead);
      if (!((whole || resumes) && replaceRun(traversal, index, whole, tail))) {
        Steps.children(step).forEach(this::split);
      }
      mayReadAhead &=
          !Steps.anyWithin(Steps.of(traversal).get(index), SideEffectCapable.class::isInstance);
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

  private boolean replaceRun(Traversal.Admin<?, ?> traversal, int start, boolean whole, Tail tail) {
    int left = traversal.getSteps().size() - start;
    int all = left - tail.fixed();
    List<Step<?, ?>> rest =
        List.copyOf(Steps.of(traversal).subList(start, start + Math.min(all, MAX_STEPS)));
    int length = Math.min(all, MAX_STEPS);
    Explanation.Cause cause =
        new Explanation.Cause(
            length < all
                ? "one statement takes at most " + MAX_STEPS + " steps"
                : "a strategy adds it after the rest is compiled");
    while (true) {
      boolean everything = whole && length == all && !needsOneBulk;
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
              workspace, options, signature, whole, history(traversal, left - length, tail), cause);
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

  /** Takes how many steps come after the run. */
  private Context.History history(Traversal.Admin<?, ?> traversal, int later, Tail tail) {
    if (traversal.isRoot() ? later > tail.pathless() : needsPaths) {
      return Context.History.PATH;
    }
    return traversal.isRoot() && later <= tail.fixed()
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
