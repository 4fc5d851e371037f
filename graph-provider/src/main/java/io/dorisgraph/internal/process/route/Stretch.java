package io.dorisgraph.internal.process.route;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ProfileStep;
import org.apache.tinkerpop.gremlin.structure.Direction;

/**
 * The longest route that some steps take.
 *
 * @param legEnds the index of the step after each leg
 * @param end the index of the first step that is no part of it
 * @param unnamedLegs how many legs can be taken without passing a step that has a label
 */
public record Stretch(Route route, List<Integer> legEnds, int end, int unnamedLegs) {
  /** Reads on from a hop. The conditions just before it are those of the first station. */
  public static Stretch at(List<Step<?, ?>> steps, int start) {
    int before = start;
    while (before > 0 && isCondition(steps.get(before - 1))) {
      before--;
    }
    Reader reader = new Reader(steps, before);
    List<Set<Condition>> stations = new ArrayList<>(List.of(reader.conditions()));
    List<Route.Leg> legs = new ArrayList<>();
    List<Integer> legEnds = new ArrayList<>();
    int end = start;
    for (Optional<Route.Leg> leg = reader.leg(); leg.isPresent(); leg = reader.leg()) {
      legs.add(leg.get());
      legEnds.add(reader.index);
      stations.add(reader.conditions());
      end = reader.index;
    }
    long unnamed =
        legEnds.stream()
            .filter(
                after ->
                    steps.subList(start, after - 1).stream()
                        .allMatch(step -> step.getLabels().isEmpty()))
            .count();
    return new Stretch(new Route(stations, legs), legEnds, end, (int) unnamed);
  }

  public static boolean isCondition(Step<?, ?> step) {
    return conditions(step).isPresent();
  }

  private static Optional<List<Condition>> conditions(Step<?, ?> step) {
    return step instanceof NoOpBarrierStep
            || step instanceof IdentityStep
            || step instanceof ProfileStep
        ? Optional.of(List.of())
        : Condition.of(step);
  }

  private static final class Reader {
    private final List<Step<?, ?>> steps;
    private int index;

    Reader(List<Step<?, ?>> steps, int index) {
      this.steps = steps;
      this.index = index;
    }

    Set<Condition> conditions() {
      Set<Condition> all = new HashSet<>();
      for (; index < steps.size(); index++) {
        Optional<List<Condition>> more = Stretch.conditions(steps.get(index));
        if (more.isEmpty()) {
          break;
        }
        all.addAll(more.get());
      }
      return all;
    }

    Optional<Route.Leg> leg() {
      if (index == steps.size()
          || !(steps.get(index) instanceof VertexStep<?> hop)
          || !Stream.of(hop.getEdgeLabels())
              .allMatch(label -> label != null && Texts.isWellFormed(label))) {
        return Optional.empty();
      }
      index++;
      Set<Condition> conditions = hop.returnsEdge() ? conditions() : Set.of();
      if (hop.returnsEdge() && index < steps.size() && goesOn(hop, steps.get(index))) {
        index++;
      } else if (hop.returnsEdge() && !isOnlyCounted(steps.get(index - 1))) {
        return Optional.empty();
      }
      return Optional.of(
          new Route.Leg(hop.getDirection(), ImmutableSet.copyOf(hop.getEdgeLabels()), conditions));
    }

    private static boolean goesOn(VertexStep<?> hop, Step<?, ?> next) {
      return next instanceof EdgeOtherVertexStep
          || (next instanceof EdgeVertexStep end
              && hop.getDirection() != Direction.BOTH
              && end.getDirection() == hop.getDirection().opposite());
    }

    /** TinkerPop stops a last hop at its edges where their far ends would do no more. */
    private static boolean isOnlyCounted(Step<?, ?> last) {
      TraversalParent parent = last.getTraversal().getParent();
      return last.getNextStep() instanceof CountGlobalStep
          || (last.getNextStep() instanceof EmptyStep
              && (parent instanceof NotStep
                  || parent instanceof TraversalFilterStep
                  || parent instanceof ConnectiveStep));
    }
  }
}
