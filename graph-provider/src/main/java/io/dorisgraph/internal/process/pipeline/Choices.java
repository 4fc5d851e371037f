package io.dorisgraph.internal.process.pipeline;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.process.shape.Alternatives;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unifier;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Sends each traverser through the first of several children that takes it. All of them are joined
 * to the same row, which then picks the columns of its own.
 */
public final class Choices {

  /** A child, and the traversers that it is offered. */
  public record Option(Expr condition, Needs needs, Consumer<Pipeline> steps) {}

  /** What a traverser becomes. */
  public enum Mode {
    /** It moves to each result of the first child that has any. */
    MOVE,
    /** It is replaced by the traversers of the first child that has any, with their paths. */
    FOLLOW,
    /** The same, but the conditions alone decide. No two of them hold together. */
    SWITCH
  }

  private record Outcome(Expr found, Trail trail, Expr bulk, RowOrder order) {}

  private Choices() {}

  /** The options are asked for a second time if the pipeline has had to detach. */
  public static void choose(Pipeline pipeline, Mode mode, Supplier<List<Option>> options) {
    if (!attempt(pipeline, mode, options.get())) {
      pipeline.detach();
      checkState(attempt(pipeline, mode, options.get()));
    }
  }

  /** Compiles steps for each shape that the current object may have. */
  public static void forEachShape(
      Pipeline pipeline, Supplier<Needs> needs, Consumer<Pipeline> steps) {
    if (!(pipeline.trail().here().shape() instanceof Alternatives alternatives)) {
      steps.accept(pipeline);
      return;
    }
    choose(
        pipeline,
        Mode.SWITCH,
        () ->
            alternatives.options().stream()
                .map(
                    option ->
                        new Option(
                            option.present(),
                            needs.get(),
                            child -> {
                              child.setTrail(child.trail().narrowedTo(option.shape()));
                              steps.accept(child);
                            }))
                .toList());
  }

  /** In each row, the first of the parts that is present there. */
  public static Part firstPresent(Pipeline pipeline, List<Part> parts) {
    List<Part> possible = possible(parts, Part::present);
    List<Expr> conditions = Lists.transform(possible, Part::present);
    Shape shape =
        possible.size() == 1
            ? possible.get(0).shape()
            : unifier(pipeline, conditions)
                .shapes(
                    Unifier.each(possible, (Part part) -> part.shape().mapShapes(Elements::bare)));
    return new Part(shape, pipeline.store(Exprs.or(conditions)));
  }

  private static boolean attempt(Pipeline pipeline, Mode mode, List<Option> options) {
    List<Outcome> outcomes = new ArrayList<>();
    Expr open = Literal.TRUE;
    for (Option option : options) {
      Pipeline child = pipeline.child(option.needs(), Exprs.and(open, option.condition()));
      option.steps().accept(child);
      if (pipeline.isAttached() && !child.isAttached()) {
        return false;
      }
      Expr bulk = child.bulk();
      RowOrder order = child.order();
      Expr found =
          child.isAttached()
              ? pipeline.store(child.guard())
              : Rejoin.join(
                  child, options.size() == 1 ? Join.Type.INNER : Join.Type.LEFT, child.relation());
      outcomes.add(new Outcome(found, child.trail(), bulk, order));
      open = mode == Mode.SWITCH ? open : Exprs.and(open, Exprs.fails(found));
    }
    finish(pipeline, mode, possible(outcomes, Outcome::found));
    return true;
  }

  private static void finish(Pipeline pipeline, Mode mode, List<Outcome> outcomes) {
    List<Expr> conditions = Lists.transform(outcomes, Outcome::found);
    Unifier unifier = unifier(pipeline, conditions);
    List<Trail> trails =
        outcomes.stream()
            .map(
                outcome ->
                    outcomes.size() == 1
                        ? outcome.trail()
                        : outcome.trail().mapShapes(Elements::bare))
            .toList();
    if (!pipeline.isAttached()) {
      // Only the chosen child has anything in its columns.
      RowOrder inner = outcomes.stream().map(Outcome::order).reduce(RowOrder.NONE, RowOrder::then);
      pipeline.setOrder(pipeline.order().within(pipeline.trail().here().shape().key(), inner));
      pipeline.multiplyBulk(unifier.value(outcomes, Outcome::bulk));
    }
    if (mode == Mode.MOVE) {
      pipeline.moveTo(unifier.shapes(Unifier.each(trails, (Trail trail) -> trail.here().shape())));
    } else {
      pipeline.setTrail(Trail.unify(trails, unifier));
    }
    pipeline.setMayRepeat(true);
    pipeline.filter(Exprs.or(conditions));
  }

  /** Those that some row may come to. If none is, one still has to give the result a shape. */
  private static <A> List<A> possible(List<A> all, Function<A, Expr> condition) {
    List<A> possible = new ArrayList<>();
    for (A each : all) {
      if (!condition.apply(each).equals(Literal.FALSE)) {
        possible.add(each);
      }
      if (condition.apply(each).equals(Literal.TRUE)) {
        break;
      }
    }
    return possible.isEmpty() ? all.subList(0, 1) : possible;
  }

  private static Unifier unifier(Pipeline pipeline, List<Expr> conditions) {
    Map<Expr, Expr> stored = new HashMap<>();
    return new Unifier(
        values -> {
          Expr picked = null;
          for (int i = values.size() - 1; i >= 0; i--) {
            Expr value = values.get(i);
            if (value != null) {
              picked = picked == null ? value : Exprs.choose(conditions.get(i), value, picked);
            }
          }
          return stored.computeIfAbsent(requireNonNull(picked), pipeline::store);
        });
  }
}
