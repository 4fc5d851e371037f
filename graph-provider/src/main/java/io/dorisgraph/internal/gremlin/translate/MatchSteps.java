package io.dorisgraph.internal.gremlin.translate;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;

/** Translates {@code match()}. */
final class MatchSteps {
  private MatchSteps() {}

  static Node match(Translator translator, MatchStep<?, ?> step) {
    if (step.getConnective() != ConnectiveStep.Connective.AND
        || step.getGlobalChildren().stream()
            .anyMatch(pattern -> !(pattern.getStartStep() instanceof MatchStep.MatchStartStep))) {
      throw new Unsupported("it has an and() or an or() of patterns");
    }
    Set<String> starts = ImmutableSet.copyOf(step.getMatchStartLabels());
    Set<String> ends = ImmutableSet.copyOf(step.getMatchEndLabels());
    return new Node.Match(
        step.getGlobalChildren().stream()
            .map(pattern -> pattern(translator, pattern, Sets.union(starts, ends)))
            .toList(),
        starts,
        ends,
        Steps.<String>optionalField(step, "computedStartLabel").orElse(null),
        List.copyOf(Steps.<Set<String>>optionalField(step, "dedupLabels").orElse(Set.of())));
  }

  private static Node.Match.Pattern pattern(
      Translator translator, Traversal.Admin<Object, Object> pattern, Set<String> variables) {
    Plan plan =
        translator.plan(
            Steps.of(pattern).stream()
                .filter(
                    step ->
                        !(step instanceof MatchStep.MatchStartStep
                            || step instanceof MatchStep.MatchEndStep))
                .toList());
    if (Trees.find(plan, Node.Bind.class).anyMatch(bind -> variables.contains(bind.variable()))) {
      throw new Unsupported("a pattern sets one of its labels halfway");
    }
    return new Node.Match.Pattern(
        ((MatchStep.MatchStartStep) pattern.getStartStep()).getSelectKey().orElse(null),
        plan,
        MatchStep.Helper.getEndLabel(pattern).orElse(null),
        ImmutableSet.copyOf(MatchStep.Helper.getStartLabels(pattern)));
  }
}
