package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Thinning;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;

/**
 * {@code match}, as its patterns one after another. One that closes a cycle is a join's condition.
 */
final class MatchSteps {

  private MatchSteps() {}

  static void match(Pipeline pipeline, MatchStep<?, ?> step) {
    if (pipeline.compilation().readsPaths() || !pipeline.context().whole()) {
      throw new Unsupported(
          "the path through its patterns is wanted, or its labels may have been set in the JVM");
    }
    Set<String> variables = Sets.union(step.getMatchStartLabels(), step.getMatchEndLabels());
    Map<String, Part> before = Maps.filterKeys(pipeline.trail().bindings(), variables::contains);
    if (!before.values().stream().allMatch(Part::isCertain)) {
      throw new Unsupported("only some traversers have its labels");
    } else if (Collections.disjoint(before.keySet(), step.getMatchStartLabels())) {
      pipeline.label(Set.of(Steps.field(step, "computedStartLabel", String.class)));
    }
    List<Traversal.Admin<Object, Object>> patterns = new ArrayList<>(step.getGlobalChildren());
    if (step.getConnective() != ConnectiveStep.Connective.AND
        || patterns.stream()
            .anyMatch(pattern -> !(pattern.getStartStep() instanceof MatchStep.MatchStartStep))) {
      throw new Unsupported("it has an and() or an or() of patterns");
    }
    while (!patterns.isEmpty()) {
      Set<String> bound = pipeline.trail().bindings().keySet();
      // What only filters goes first, so that fewer rows take the other hops.
      int next =
          IntStream.range(0, patterns.size())
              .filter(i -> bound.containsAll(MatchStep.Helper.getStartLabels(patterns.get(i))))
              .boxed()
              .min(
                  Comparator.comparing(
                      i ->
                          MatchStep.Helper.getEndLabel(patterns.get(i))
                              .filter(label -> !bound.contains(label))
                              .isPresent()))
              .orElseThrow(
                  () ->
                      new Unsupported(
                          "no order of its patterns binds each label before it is used"));
      follow(pipeline, patterns.remove(next), variables);
    }
    Steps.<Set<String>>optionalField(step, "dedupLabels")
        .ifPresent(
            labels ->
                Thinning.distinct(
                    pipeline, labels.stream().map(label -> bound(pipeline, label)).toList(), step));
    // TinkerPop's map is a hashed one.
    Map<String, Part> bindings = new HashMap<>();
    variables.forEach(label -> bindings.put(label, Part.of(bound(pipeline, label))));
    pipeline.moveTo(new MapShape(ImmutableMap.copyOf(bindings)));
  }

  private static void follow(
      Pipeline pipeline, Traversal.Admin<Object, Object> pattern, Set<String> variables) {
    List<Step<?, ?>> steps =
        Steps.of(pattern).stream()
            .filter(
                step ->
                    !(step instanceof MatchStep.MatchStartStep
                        || step instanceof MatchStep.MatchEndStep))
            .toList();
    if (steps.stream()
        .flatMap(Steps::within)
        .anyMatch(step -> !Collections.disjoint(step.getLabels(), variables))) {
      throw new Unsupported("a pattern sets one of its labels halfway");
    }
    Optional<String> start = ((MatchStep.MatchStartStep) pattern.getStartStep()).getSelectKey();
    // A pattern without a start would otherwise depend on which one ran before it.
    pipeline.moveTo(
        start
            .map(label -> bound(pipeline, label))
            .orElse(new ConstantShape(List.of(), Literal.of(0))));
    pipeline.inPortions(() -> Steps.compile(pipeline, steps));
    MatchStep.Helper.getEndLabel(pattern)
        .ifPresent(
            label -> {
              if (pipeline.trail().bindings().containsKey(label)) {
                WhereSteps.requireEqual(pipeline, bound(pipeline, label));
              } else {
                pipeline.label(Set.of(label));
              }
            });
  }

  private static Shape bound(Pipeline pipeline, String label) {
    return Optional.ofNullable(pipeline.trail().bindings().get(label))
        .filter(Part::isCertain)
        .map(Part::shape)
        .orElseThrow(
            () -> new Unsupported("some traversers may lack the label " + Texts.quote(label)));
  }
}
