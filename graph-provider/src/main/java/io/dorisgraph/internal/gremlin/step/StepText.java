package io.dorisgraph.internal.gremlin.step;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;

/**
 * Writes steps as TinkerPop does, in time that grows with their number. A step's own {@code
 * toString()} prints each child twice, so its time doubles with each level.
 */
public final class StepText {
  /** A step with more levels below it shows only its name and its children. */
  private static final int MAX_LEVELS = 5;

  private StepText() {}

  public static String of(List<Step<?, ?>> steps) {
    return steps.stream().map(StepText::of).collect(joining(", ", "[", "]"));
  }

  public static String of(Step<?, ?> step) {
    if (!isDeeper(step, MAX_LEVELS)) {
      return step.toString();
    }
    return Steps.children(step).stream()
            .map(child -> child.getSteps().isEmpty() ? child.toString() : of(Steps.of(child)))
            .collect(joining(",", Steps.name(step) + "(", ")"))
        + (step.getLabels().isEmpty() ? "" : "@" + step.getLabels());
  }

  private static boolean isDeeper(Step<?, ?> step, int levels) {
    return levels < 0
        || Steps.children(step).stream()
            .flatMap(child -> Steps.of(child).stream())
            .anyMatch(inner -> isDeeper(inner, levels - 1));
  }
}
