package io.dorisgraph.internal.gremlin.translate;

import io.dorisgraph.internal.gremlin.step.DeferredSideEffect;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Node.Accumulate;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupCountSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TraversalSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TreeSideEffectStep;
import org.apache.tinkerpop.gremlin.util.function.BulkSetSupplier;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.apache.tinkerpop.gremlin.util.function.HashMapSupplier;
import org.apache.tinkerpop.gremlin.util.function.TreeSupplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code aggregate}, {@code tree}, {@code group} and {@code groupCount} with a key, and the steps
 * that read such a side effect. A plan stores none, so they have a translation only where the plan
 * itself reads it.
 */
public final class SideEffectSteps {
  private SideEffectSteps() {}

  /**
   * Steps that give a side effect's value. They end at the first {@code cap()} after the last step
   * that adds to it, since a group's values are reduced only once.
   */
  public static List<Step<?, ?>> endingWithCap(
      Traversal.Admin<?, ?> root, List<Step<?, ?>> steps, String key) {
    int end = steps.size();
    for (int index = end - 1;
        index >= 0 && !Steps.anyWithin(steps.get(index), step -> fills(step, key));
        index--) {
      if (steps.get(index) instanceof SideEffectCapStep && reads(steps.get(index), key)) {
        end = index;
      }
    }
    List<Step<?, ?>> capped = new ArrayList<>(steps.subList(0, end));
    capped.add(new SideEffectCapStep<>(root, key));
    return capped;
  }

  static Node aggregate(Translator translator, AggregateStep<?> step) {
    return new Accumulate(
        key(translator, step, BulkSetSupplier.instance()),
        Accumulate.Kind.KEYS,
        translator.by(step, 0));
  }

  /**
   * Translates {@code local(aggregate('x'))}, if that is what the step is and it makes no
   * difference that it is no barrier: only a cap() reads the key, and no limit() stops the
   * traversers early.
   */
  static Optional<Node> lazyAggregate(Translator translator, LocalStep<?, ?> step) {
    List<Step<?, ?>> body =
        Steps.of(step.getLocalChildren().get(0)).stream()
            .filter(each -> !StepKinds.measures(each))
            .toList();
    if (body.size() != 1
        || !(body.get(0) instanceof AggregateStep<?> aggregate)
        || !aggregate.getLabels().isEmpty()) {
      return Optional.empty();
    } else if (isReadEarly(translator, aggregate.getSideEffectKey())) {
      throw new Unsupported("a step reads its side effect, or a limit() ends it, before all is in");
    }
    return Optional.of(aggregate(translator, aggregate));
  }

  static Node sideEffect(Translator translator, TraversalSideEffectStep<?> step) {
    boolean isReadEarly =
        Steps.within(step)
            .flatMap(each -> StepKinds.filledKey(each).stream())
            .anyMatch(key -> isReadEarly(translator, key));
    return new Node.SideEffect(
        translator.plan(step.getLocalChildren().get(0)), isReadEarly, followsOneId(step));
  }

  /** Whether only {@code V(id)} and filters come before it. */
  private static boolean followsOneId(Step<?, ?> step) {
    Step<?, ?> before = step.getPreviousStep();
    while (before instanceof FilterStep || StepKinds.measures(before)) {
      before = before.getPreviousStep();
    }
    return step.getTraversal().isRoot()
        && before instanceof GraphStep<?, ?> scan
        && scan.isStartStep()
        && scan.getIds() != null
        && scan.getIds().length == 1
        && !(scan.getIds()[0] instanceof Collection);
  }

  static Node tree(Translator translator, TreeSideEffectStep<?> step) {
    return new Accumulate(
        key(translator, step, TreeSupplier.instance()),
        Accumulate.Kind.TREE,
        MapSteps.path(translator, step, null, null));
  }

  static Node groupCount(Translator translator, GroupCountSideEffectStep<?, ?> step) {
    return new Accumulate(
        key(translator, step, HashMapSupplier.instance()),
        Accumulate.Kind.COUNTS,
        translator.by(step, 0));
  }

  /** Its second by() runs at the cap(), by when other side effects may have grown. */
  static Node group(Translator translator, GroupSideEffectStep<?, ?, ?> step) {
    if (valueReadsSideEffect(translator, step)) {
      throw new Unsupported("its second by() reads a side effect");
    }
    return new Accumulate(
        key(translator, step, HashMapSupplier.instance()),
        Accumulate.Kind.GROUPS,
        translator.value(step.getKeyTraversal()));
  }

  static Node cap(Translator translator, SideEffectCapStep<?, ?> step) {
    List<Expression.Entry> collections = new ArrayList<>();
    for (String key : step.getSideEffectKeys()) {
      Expression value = read(translator, step, key);
      if (value == null) {
        throw new Unsupported("there is no side effect " + Texts.quote(key));
      }
      collections.add(new Expression.Entry(key, value));
    }
    return new Node.Cap(collections);
  }

  /** The side effect that a step would read, or null if there is none of that name. */
  static @Nullable Expression read(Translator translator, Step<?, ?> reader, String key) {
    TraversalSideEffects effects = translator.root().getSideEffects();
    if (!effects.exists(key)) {
      return null;
    }
    List<Step<?, ?>> writers = translator.allSteps().filter(step -> fills(step, key)).toList();
    if (writers.isEmpty() && effects.getSupplier(key) instanceof ConstantSupplier<?> constant) {
      return new Expression.Constant(constant.get());
    } else if (writers.stream().map(Object::getClass).distinct().count() != 1) {
      return unreadable(reader, "a side effect compiles only if one kind of step fills it");
    } else if (writers.get(0) instanceof AggregateStep) {
      return new Expression.Accumulated(key, Accumulate.Kind.KEYS, Plan.EMPTY);
    } else if (writers.get(0) instanceof TreeSideEffectStep) {
      return new Expression.Accumulated(key, Accumulate.Kind.TREE, Plan.EMPTY);
    } else if (writers.get(0) instanceof GroupCountSideEffectStep) {
      return new Expression.Accumulated(key, Accumulate.Kind.COUNTS, Plan.EMPTY);
    } else if (writers.get(0) instanceof GroupSideEffectStep<?, ?, ?> group
        && writers.size() == 1
        && reader instanceof SideEffectCapStep
        && !valueReadsSideEffect(translator, group)
        && translator.allSteps().filter(other -> reads(other, key)).count() == 1) {
      return new Expression.Accumulated(
          key, Accumulate.Kind.GROUPS, translator.plan(group.getValueTraversal()));
    }
    return unreadable(reader, "it reads a side effect that is not yet in its final form");
  }

  private static boolean valueReadsSideEffect(
      Translator translator, GroupSideEffectStep<?, ?, ?> step) {
    List<String> filled =
        translator.allSteps().flatMap(each -> StepKinds.filledKey(each).stream()).toList();
    return Steps.all(step.getValueTraversal()).stream()
        .anyMatch(reader -> filled.stream().anyMatch(key -> reads(reader, key)));
  }

  /** The reader may never come to it, if the current map has the key. */
  private static Expression unreadable(Step<?, ?> reader, String reason) {
    return new Expression.Subquery(Plan.of(new Node.Opaque(Steps.name(reader), reason)));
  }

  /** The key of a step whose side effect the plan can stand in for. */
  private static String key(Translator translator, Step<?, ?> step, Supplier<?> usualStart) {
    String key = StepKinds.filledKey(step).orElseThrow();
    if (DeferredSideEffect.start(translator.root().getSideEffects(), key) != usualStart) {
      throw new Unsupported("its side effect has a first value of its own");
    } else if (translator.allSteps().noneMatch(reader -> reads(reader, key))) {
      throw new Unsupported("no step reads its side effect, so the caller may want to");
    } else if (Steps.anyWithin(step, reader -> reads(reader, key))) {
      throw new Unsupported("its by() reads the side effect that it fills");
    }
    return key;
  }

  /** Whether a step may see the side effect before all traversers have added to it. */
  private static boolean isReadEarly(Translator translator, String key) {
    return translator
        .allSteps()
        .anyMatch(
            other ->
                (reads(other, key) && !(other instanceof SideEffectCapStep))
                    || limitsBeforeCap(other));
  }

  private static boolean limitsBeforeCap(Step<?, ?> step) {
    return step instanceof RangeGlobalStep
        && Steps.of(step.getTraversal()).stream()
            .dropWhile(other -> other != step)
            .anyMatch(SideEffectCapStep.class::isInstance);
  }

  private static boolean fills(Step<?, ?> step, String key) {
    return StepKinds.filledKey(step).equals(Optional.of(key));
  }

  private static boolean reads(Step<?, ?> step, String key) {
    return (step instanceof Scoping scoping && scoping.getScopeKeys().contains(key))
        || (step instanceof SideEffectCapStep<?, ?> cap && cap.getSideEffectKeys().contains(key));
  }
}
