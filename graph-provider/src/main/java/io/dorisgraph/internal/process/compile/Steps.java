package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.control.Interrupts;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.Unsupported;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.StartStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/** Compiles a step, and answers what the compiler has to know about steps in general. */
public final class Steps {

  private Steps() {}

  static void compile(Pipeline pipeline, Step<?, ?> step) {
    Interrupts.check();
    try {
      pipeline.compilation().countStep();
      if (!changesNothing(step)) {
        Families.compile(pipeline, step);
      }
      if (!step.getLabels().isEmpty()) {
        pipeline.current();
        pipeline.label(step.getLabels());
      }
    } catch (Unsupported e) {
      throw e.within(name(step));
    }
  }

  static void compile(Pipeline pipeline, List<Step<?, ?>> steps) {
    UsePathView.survey(pipeline, steps);
    for (int index = 0; index < steps.size(); ) {
      index += compileAt(pipeline, steps, index);
    }
  }

  /** Compiles the step at the index, or the several that a view serves, and gives how many. */
  static int compileAt(Pipeline pipeline, List<Step<?, ?>> steps, int index) {
    int served = UsePathView.compile(pipeline, steps, index);
    if (served == 0) {
      compile(pipeline, steps.get(index));
    }
    return Math.max(served, 1);
  }

  public static String name(Step<?, ?> step) {
    return step.getClass().getSimpleName();
  }

  /** Whether the step passes on every traverser as it is. */
  public static boolean changesNothing(Step<?, ?> step) {
    return step instanceof NoOpBarrierStep
        || step instanceof IdentityStep
        || step instanceof CheckpointStep
        || step instanceof ProfileStep
        || step instanceof RepeatStep.RepeatEndStep
        || step.getClass() == ComputerAwareStep.EndStep.class
        || (step.getClass() == StartStep.class && ((StartStep<?>) step).getStart() == null);
  }

  /** Whether what the step does with a traverser depends on the others. */
  public static boolean isBarrier(Step<?, ?> step) {
    return step instanceof Barrier && !changesNothing(step);
  }

  /** Whether a barrier sees the traversers of more than one of the traversal's inputs. */
  static boolean hasBarrier(Traversal<?, ?> traversal) {
    return of(traversal).stream().anyMatch(step -> isBarrier(step) || hasBarrierInBranch(step));
  }

  public static boolean hasBarrierInBranch(Step<?, ?> step) {
    return step instanceof TraversalParent parent
        && parent.getGlobalChildren().stream().anyMatch(Steps::hasBarrier);
  }

  /** Whether TinkerPop gives the traversal all its inputs before it takes a result. */
  static boolean takesAllAtOnce(Traversal.Admin<?, ?> traversal) {
    return TraversalHelper.hasStepOfAssignableClassRecursively(Barrier.class, traversal);
  }

  public static boolean anyWithin(Step<?, ?> step, Predicate<Step<?, ?>> test) {
    return within(step).anyMatch(test);
  }

  /** The step, and all the steps of its children at any depth. */
  public static Stream<Step<?, ?>> within(Step<?, ?> step) {
    return step instanceof TraversalParent ? all(List.of(step)).stream() : Stream.of(step);
  }

  /** The traversal's steps at any depth, each before those of its children. */
  public static List<Step<?, ?>> all(Traversal<?, ?> traversal) {
    return all(of(traversal));
  }

  /** These steps, each followed by those of its children at any depth. */
  public static List<Step<?, ?>> all(List<Step<?, ?>> steps) {
    List<Step<?, ?>> all = new ArrayList<>();
    collect(steps, all);
    return all;
  }

  private static void collect(List<Step<?, ?>> steps, List<Step<?, ?>> all) {
    for (Step<?, ?> step : steps) {
      all.add(step);
      children(step).forEach(child -> collect(of(child), all));
    }
  }

  public static List<Traversal.Admin<Object, Object>> children(Step<?, ?> step) {
    if (!(step instanceof TraversalParent parent)) {
      return List.of();
    }
    List<Traversal.Admin<Object, Object>> children = new ArrayList<>(parent.getLocalChildren());
    children.addAll(parent.getGlobalChildren());
    return children;
  }

  @SuppressWarnings("unchecked")
  public static List<Step<?, ?>> of(Traversal<?, ?> traversal) {
    return (List<Step<?, ?>>) (List<?>) traversal.asAdmin().getSteps();
  }

  /** An argument that TinkerPop has no getter for. */
  static <V> V field(Step<?, ?> step, String name, Class<V> type) {
    return type.cast(optionalField(step, name).orElseThrow());
  }

  @SuppressWarnings("unchecked")
  static <V> Optional<V> optionalField(Step<?, ?> step, String name) {
    try {
      return Optional.ofNullable((V) FieldUtils.readField(step, name, true));
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw new Unsupported("this release of TinkerPop hides its " + name);
    }
  }
}
