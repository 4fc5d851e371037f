package io.dorisgraph.internal.process.compile;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Rejoin;
import io.dorisgraph.internal.process.shape.Alternatives;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.BranchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.ChooseStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.HasNextStep;

/** {@code choose}, which takes the first option that fits, and {@code branch}, which takes all. */
final class ChooseSteps {

  private ChooseSteps() {}

  static void branch(Pipeline pipeline, BranchStep<?, ?, ?> step) {
    List<? extends Traversal.Admin<?, ?>> options = step.getGlobalChildren();
    if (step instanceof ChooseStep && options.stream().noneMatch(Steps::takesAllAtOnce)) {
      Choices.choose(
          pipeline,
          Choices.Mode.SWITCH,
          () -> {
            IdentityHashMap<Traversal<?, ?>, Expr> conditions = conditions(pipeline, step);
            return options.stream()
                .filter(conditions::containsKey)
                .map(option -> Children.option(requireNonNull(conditions.get(option)), option))
                .toList();
          });
    } else {
      pipeline.detach();
      IdentityHashMap<Traversal<?, ?>, Expr> conditions = conditions(pipeline, step);
      List<? extends Traversal.Admin<?, ?>> taken =
          options.stream().filter(conditions::containsKey).toList();
      BranchSteps.fanOut(
          pipeline,
          taken,
          taken.stream().map(option -> requireNonNull(conditions.get(option))).toList());
    }
  }

  /** The condition of each option that can be taken. */
  private static IdentityHashMap<Traversal<?, ?>, Expr> conditions(
      Pipeline pipeline, BranchStep<?, ?, ?> step) {
    IdentityHashMap<Traversal<?, ?>, Expr> conditions = new IdentityHashMap<>();
    var options = step.getTraversalOptions();
    if (step instanceof ChooseStep<?, ?, ?> choose
        && choose.getChooseSemantics() == ChooseStep.ChooseSemantics.IF_THEN
        && options.size() == 2) {
      List<Step<?, ?>> test =
          Steps.of(step.getBranchTraversal()).stream()
              .filter(each -> !(each instanceof HasNextStep))
              .toList();
      Pipeline child = pipeline.child(Children.needs(test), Literal.TRUE);
      Steps.compile(child, test);
      Expr holds = pipeline.store(Rejoin.exists(child));
      conditions.put(options.get(0).getValue1(), holds);
      conditions.put(options.get(1).getValue1(), Exprs.fails(holds));
      return conditions;
    }
    Part choice = Children.first(pipeline, step.getBranchTraversal());
    if (Alternatives.of(choice.shape()).stream()
        .anyMatch(option -> option.shape() instanceof ConstantShape)) {
      throw new Unsupported("it chooses by a constant that SQL cannot hold");
    }
    Expr matched = Literal.FALSE;
    for (var option : options) {
      Expr fits = Children.firstOn(pipeline, choice, option.getValue0()).present();
      conditions.put(
          option.getValue1(),
          step instanceof ChooseStep ? Exprs.and(Exprs.fails(matched), fits) : fits);
      matched = pipeline.store(Exprs.or(matched, fits));
    }
    var picks = step.getTraversalPickOptions();
    Expr unproductive =
        picks.containsKey(Pick.unproductive) ? Exprs.fails(choice.present()) : Literal.FALSE;
    Map<Pick, Expr> byPick =
        Map.of(
            Pick.any,
            Literal.TRUE,
            Pick.unproductive,
            unproductive,
            Pick.none,
            Exprs.and(Exprs.fails(matched), Exprs.fails(unproductive)));
    picks.forEach(
        (pick, children) -> children.forEach(child -> conditions.put(child, byPick.get(pick))));
    if (conditions.isEmpty()) {
      throw new Unsupported("it has no option");
    }
    return conditions;
  }
}
