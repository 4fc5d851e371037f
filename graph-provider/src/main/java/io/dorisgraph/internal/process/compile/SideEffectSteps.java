package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Doubts;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Reductions;
import io.dorisgraph.internal.process.pipeline.SideEffects;
import io.dorisgraph.internal.process.pipeline.Unfolding;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.value.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AggregateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupCountSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SideEffectCapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.util.function.BulkSetSupplier;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.apache.tinkerpop.gremlin.util.function.HashMapSupplier;

/**
 * {@code aggregate}, and {@code group} and {@code groupCount} with a key. Each is a barrier, so a
 * later step sees all that it has noted. Nothing is stored: a reader is joined to those traversers.
 */
final class SideEffectSteps {

  private static final String GROUP_KEY = Graph.Hidden.hide("group");

  private SideEffectSteps() {}

  static void aggregate(Pipeline pipeline, AggregateStep<?> step) {
    Pipeline noted = note(pipeline, step, BulkSetSupplier.instance());
    noted.moveTo(
        Children.keep(noted, Children.first(noted, Children.at(step.getLocalChildren(), 0))));
  }

  /**
   * Compiles {@code local(aggregate('x'))}, if that is what the step is and it makes no difference
   * that it is no barrier: only a cap() reads the key, and no limit() stops the traversers early.
   */
  static boolean aggregateLazily(Pipeline pipeline, LocalStep<?, ?> step) {
    List<Step<?, ?>> body =
        Steps.of(step.getLocalChildren().get(0)).stream()
            .filter(each -> !(each instanceof ProfileStep))
            .toList();
    if (body.size() != 1
        || !(body.get(0) instanceof AggregateStep<?> aggregate)
        || !aggregate.getLabels().isEmpty()) {
      return false;
    } else if (allSteps(TraversalHelper.getRootTraversal(step.getTraversal()))
        .anyMatch(
            other ->
                (reads(other, aggregate.getSideEffectKey())
                        && !(other instanceof SideEffectCapStep))
                    || (other instanceof RangeGlobalStep
                        && other.getTraversal().isRoot()
                        && !follows(other, SideEffectCapStep.class)))) {
      throw new Unsupported("a step reads its side effect, or a limit() ends it, before all is in");
    }
    aggregate(pipeline, aggregate);
    return true;
  }

  /** Unlike the one without a key, it fails if its by() gives nothing. */
  static void groupCount(Pipeline pipeline, GroupCountSideEffectStep<?, ?> step) {
    Part key = Children.first(pipeline, Children.at(step.getLocalChildren(), 0));
    Assumptions.assume(pipeline, key.present());
    note(pipeline, step, HashMapSupplier.instance()).moveTo(key.shape());
  }

  /** Its second by() is compiled at the cap(), by when other side effects may have grown. */
  static void group(Pipeline pipeline, GroupSideEffectStep<?, ?, ?> step) {
    Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal(step.getTraversal());
    if (allSteps(step.getValueTraversal())
        .anyMatch(
            reader ->
                root.getSideEffects().keys().stream()
                    .anyMatch(key -> reads(reader, key) && !writers(root, key).isEmpty()))) {
      throw new Unsupported("its second by() reads a side effect");
    }
    Pipeline noted = note(pipeline, step, HashMapSupplier.instance());
    Shape key = GroupSteps.key(noted, step);
    noted.setTrail(noted.trail().bind(GROUP_KEY, key));
  }

  static void cap(Pipeline pipeline, SideEffectCapStep<?, ?> step) {
    requireMainLine(pipeline);
    Reductions.begin(pipeline);
    Reductions.restart(pipeline);
    Map<String, Part> all = new HashMap<>();
    for (String key : step.getSideEffectKeys()) {
      all.put(
          key,
          Part.of(
              read(pipeline, step, key)
                  .orElseThrow(
                      () -> new Unsupported("there is no side effect " + Texts.quote(key)))));
    }
    pipeline.moveTo(
        step.getSideEffectKeys().size() == 1
            ? all.values().iterator().next().shape()
            : new MapShape(ImmutableMap.copyOf(all)));
  }

  /**
   * The side effect as it is when the traversers come to the step, if there is one of that name.
   */
  static Optional<Shape> read(Pipeline pipeline, Step<?, ?> reader, String key) {
    Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal(reader.getTraversal());
    if (!root.getSideEffects().exists(key)) {
      return Optional.empty();
    }
    List<Step<?, ?>> writers = writers(root, key);
    if (writers.isEmpty()
        && root.getSideEffects().getSupplier(key) instanceof ConstantSupplier<?> constant) {
      return Optional.of(ConstantShape.of(constant.get()));
    } else if (!pipeline.context().isEverything()
        || writers.stream().map(Object::getClass).distinct().count() != 1) {
      throw new Unsupported(
          "a side effect compiles only if the whole traversal does, and one kind of step fills it");
    }
    SideEffects effects = pipeline.compilation().sideEffects();
    if (!(reader instanceof WherePredicateStep)) {
      effects.handOut(key);
    }
    Pipeline noted = effects.read(key).orElseGet(() -> nothing(pipeline));
    if (writers.get(0) instanceof AggregateStep) {
      Reductions.collect(noted, Container.BULK_SET);
    } else if (writers.get(0) instanceof GroupCountSideEffectStep) {
      GroupSteps.countBy(noted, noted.current());
    } else if (writers.get(0) instanceof GroupSideEffectStep<?, ?, ?> group
        && writers.size() == 1
        && reader instanceof SideEffectCapStep
        && allSteps(root).filter(other -> reads(other, key)).count() == 1) {
      GroupSteps.group(
          noted,
          noted.trail().bindings().getOrDefault(GROUP_KEY, noted.trail().here().part()).shape(),
          group);
    } else {
      throw new Unsupported("it reads a side effect that is not yet in its final form");
    }
    return Optional.of(noted.current());
  }

  /** Gives the traversers that are noted, for the step to move to what it notes of them. */
  private static Pipeline note(
      Pipeline pipeline, SideEffectCapable<?, ?> step, Supplier<?> usualStart) {
    requireMainLine(pipeline);
    String key = step.getSideEffectKey();
    Traversal.Admin<?, ?> root =
        TraversalHelper.getRootTraversal(((Step<?, ?>) step).getTraversal());
    if (DeferredSideEffect.start(root.getSideEffects(), key) != usualStart) {
      throw new Unsupported("its side effect has a first value of its own");
    } else if (allSteps(root).noneMatch(reader -> reads(reader, key))) {
      throw new Unsupported("no step reads its side effect, so the caller may want to");
    } else if (Steps.anyWithin((Step<?, ?>) step, reader -> reads(reader, key))) {
      throw new Unsupported("its by() reads the side effect that it fills");
    }
    Doubts.drain(pipeline);
    Pipeline noted = pipeline.fork();
    pipeline.compilation().sideEffects().note(key, noted);
    return noted;
  }

  private static void requireMainLine(Pipeline pipeline) {
    if (!pipeline.isMainLine() || !pipeline.context().isEverything()) {
      throw new Unsupported(
          "a side effect compiles only if the whole traversal does, and not in a child traversal");
    }
  }

  /** Whether the step comes after the last of a type in its traversal. */
  private static boolean follows(Step<?, ?> step, Class<?> type) {
    return Steps.of(step.getTraversal()).stream()
        .dropWhile(other -> other != step)
        .noneMatch(type::isInstance);
  }

  private static List<Step<?, ?>> writers(Traversal.Admin<?, ?> root, String key) {
    return allSteps(root)
        .filter(
            step ->
                step instanceof SideEffectCapable<?, ?> writer
                    && key.equals(writer.getSideEffectKey()))
        .toList();
  }

  private static boolean reads(Step<?, ?> step, String key) {
    return (step instanceof Scoping scoping && scoping.getScopeKeys().contains(key))
        || (step instanceof SideEffectCapStep<?, ?> cap && cap.getSideEffectKeys().contains(key));
  }

  private static Stream<Step<?, ?>> allSteps(Traversal.Admin<?, ?> traversal) {
    return Steps.all(traversal).stream();
  }

  private static Pipeline nothing(Pipeline pipeline) {
    Pipeline empty = new Pipeline(pipeline.compilation());
    Unfolding.constants(empty, List.of());
    return empty;
  }
}
