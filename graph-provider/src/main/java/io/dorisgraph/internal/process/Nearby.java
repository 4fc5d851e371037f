package io.dorisgraph.internal.process;

import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.structure.HeldRows;
import io.dorisgraph.internal.structure.IdArguments;
import io.dorisgraph.internal.structure.Vicinity;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Ids;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a small traversal from known ids is to run in the JVM, on the caches. It walks
 * the ids that the steps could reach, so the steps themselves then find all that they ask for.
 *
 * <p>Steps whose answer hangs on an order that Gremlin leaves open, such as {@code limit()}, are
 * never taken: their answer must not change when the caches become warm.
 */
final class Nearby {
  private static final int MAX_IDS = 20;
  private static final int MAX_HOPS = 2;

  /** Where traversers may be. Values, maps and the like are nowhere. */
  private record Place(Collection<String> reached, List<EdgeRow> edges, int hops) {
    /** Those of a last hop, which are the most, are often never asked for. */
    Set<String> vertices() {
      return new HashSet<>(reached);
    }

    Place nowhere() {
      return new Place(List.of(), List.of(), hops);
    }
  }

  private final Vicinity vicinity;

  private Nearby(Vicinity vicinity) {
    this.vicinity = vicinity;
  }

  /** Whether the steps are of the kind, whatever the caches hold. */
  private static boolean fits(Traversal.Admin<?, ?> root, Workspace workspace) {
    return root.getStartStep() instanceof GraphStep<?, ?> source
        && source.returnsVertex()
        && source.getIds() != null
        && source.getIds().length > 0
        && source.getIds().length <= MAX_IDS
        && Stream.of(source.getIds()).allMatch(id -> id instanceof Vertex || Ids.isAllowed(id))
        && new Nearby(workspace.vicinity()).serves(root, List.of());
  }

  /** All that the traversal reads, if it is held or has now been fetched. */
  static Optional<HeldRows> gather(
      Traversal.Admin<?, ?> root, Workspace workspace, boolean mayFetch) {
    if (!fits(root, workspace)) {
      return Optional.empty();
    }
    List<String> ids =
        IdArguments.of(Entity.VERTEX, ((GraphStep<?, ?>) root.getStartStep()).getIds());
    return workspace.gather(
        () -> StepText.of(Steps.of(root)),
        mayFetch,
        vicinity -> new Nearby(vicinity).serves(root, ids));
  }

  private boolean serves(Traversal.Admin<?, ?> root, List<String> ids) {
    List<Step<?, ?>> steps = Steps.of(root);
    return vicinity.hasVertices(ids)
        && delivers(follow(steps.subList(1, steps.size()), new Place(ids, List.of(), 0)));
  }

  /** Serializers ask each element that is returned for its properties. */
  private boolean delivers(@Nullable Place end) {
    return end != null && vicinity.hasVertices(end.vertices());
  }

  /** Where the steps lead, or null if they are not all served. */
  private @Nullable Place follow(List<Step<?, ?>> steps, Place start) {
    Place place = start;
    for (int i = 0; i < steps.size() && place != null; i++) {
      place = follow(steps.get(i), place);
    }
    return place;
  }

  private @Nullable Place follow(Step<?, ?> step, Place place) {
    if (step instanceof VertexStep<?> hop) {
      return place.hops() < MAX_HOPS ? hop(hop, place) : null;
    } else if (step instanceof HasStep<?> has) {
      boolean onlyNames =
          has.getHasContainers().stream()
              .allMatch(each -> each.getKey() != null && Graph.Hidden.isHidden(each.getKey()));
      return onlyNames || delivers(place) ? place : null;
    } else if (step instanceof PropertiesStep
        || step instanceof ElementMapStep
        || (step instanceof PropertyMapStep<?, ?> map && map.getLocalChildren().isEmpty())) {
      return delivers(place) ? place.nowhere() : null;
    } else if (step instanceof CountGlobalStep
        || step instanceof IdStep
        || step instanceof LabelStep) {
      return place.nowhere();
    } else if (step instanceof EdgeVertexStep || step instanceof EdgeOtherVertexStep) {
      Set<String> ends = new HashSet<>();
      place
          .edges()
          .forEach(edge -> Collections.addAll(ends, edge.source().id(), edge.target().id()));
      return new Place(ends, List.of(), place.hops());
    } else if (step instanceof TraversalFilterStep
        || step instanceof NotStep
        || step instanceof ConnectiveStep) {
      return ((TraversalParent) step)
              .getLocalChildren().stream()
                  .allMatch(
                      child ->
                          !(child instanceof AbstractLambdaTraversal)
                              && follow(Steps.of(child), place) != null)
          ? place
          : null;
    } else if (step instanceof ProjectStep || step instanceof GroupCountStep) {
      return delivers(place)
              && ((TraversalParent) step)
                  .getLocalChildren().stream().allMatch(child -> modulates(child, place))
          ? place.nowhere()
          : null;
    }
    return Steps.changesNothing(step)
            || step instanceof IsStep
            || (step instanceof DedupGlobalStep<?> dedup
                && dedup.getLocalChildren().isEmpty()
                && dedup.getScopeKeys().isEmpty())
            || RunFinder.isEpilogue(step)
        ? place
        : null;
  }

  /** Only a count makes one certain result of a hop's many. */
  private boolean modulates(Traversal.Admin<?, ?> child, Place place) {
    return child instanceof AbstractLambdaTraversal<?, ?> simple
        ? simple.getBypassTraversal() == null
        : child.getEndStep() instanceof CountGlobalStep && follow(Steps.of(child), place) != null;
  }

  private @Nullable Place hop(VertexStep<?> hop, Place place) {
    List<EdgeRow> edges = new ArrayList<>();
    List<String> reached = new ArrayList<>();
    boolean held =
        vicinity.forEachEdge(
            place.vertices(),
            hop.getDirection(),
            hop.getEdgeLabels(),
            (edge, far) -> {
              if (hop.returnsEdge()) {
                edges.add(edge);
              } else {
                reached.add(far);
              }
            });
    return held ? new Place(reached, edges, place.hops() + 1) : null;
  }
}
