package io.dorisgraph.internal.gremlin.write;

import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.store.transaction.MatchKey;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddEdgeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddVertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeEdgeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;

/**
 * Tells a transaction what its upserts look for, so that of several that find nothing and add it,
 * only one commits.
 *
 * <pre>
 * mergeV([(label): 'user', name: 'a'])                        ->  users, by name
 * V().has('name', 'a').fold().coalesce(unfold(), addV()...)   ->  vertices, by name
 * mergeE(...), coalesce(..., addE())                          ->  edges, by label and ends
 * </pre>
 */
public final class UpsertSearches {
  private UpsertSearches() {}

  /** Looks at a traversal that writes. Its {@code mergeV()} steps ask their questions later. */
  public static void noteWithin(Traversal.Admin<?, ?> root, Buffer buffer) {
    List<Step<?, ?>> all = Steps.all(root);
    List<Step<?, ?>> conditional =
        all.stream().filter(CoalesceStep.class::isInstance).flatMap(Steps::within).toList();
    if (all.stream().anyMatch(MergeEdgeStep.class::isInstance)
        || conditional.stream().anyMatch(AddEdgeStepContract.class::isInstance)) {
      buffer.seek(MatchKey.PARALLEL_EDGES);
    }
    if (conditional.stream().anyMatch(AddVertexStepContract.class::isInstance)) {
      all.forEach(step -> note(step, buffer));
      // After a hop, a label alone would make all who add one conflict.
      all.stream()
          .filter(
              step ->
                  step instanceof HasStep
                      && !(step.getPreviousStep() instanceof HasStep
                          || step.getPreviousStep() instanceof GraphStep))
          .map(UpsertSearches::likeness)
          .filter(likeness -> !likeness.keys().isEmpty())
          .forEach(buffer::seek);
    }
  }

  /** Notes the step if it searches the vertices by equalities. Ids are unique in any case. */
  public static void note(Step<?, ?> step, Buffer buffer) {
    if (!(step instanceof GraphStep<?, ?> source)
        || !source.returnsVertex()
        || source.getIds() == null
        || source.getIds().length > 0) {
      return;
    }
    MatchKey likeness = likeness(source.getNextStep());
    if (likeness.label() != null || !likeness.keys().isEmpty()) {
      buffer.seek(likeness);
    }
  }

  /**
   * What the filters from this step on ask for. Leaving a key out only makes more elements alike.
   */
  private static MatchKey likeness(Step<?, ?> first) {
    String label = null;
    Set<String> keys = new TreeSet<>();
    for (Step<?, ?> next = first;
        next instanceof HasStep || next instanceof NoOpBarrierStep;
        next = next.getNextStep()) {
      for (HasContainer has :
          next instanceof HasStep<?> filter ? filter.getHasContainers() : List.<HasContainer>of()) {
        boolean single = has.getBiPredicate() == Compare.eq;
        boolean equality =
            has.getKey() != null
                && has.getValue() != null
                && (single || has.getBiPredicate() == Contains.within);
        if (equality && single && has.getKey().equals(T.label.getAccessor())) {
          label = String.valueOf(has.getValue());
        } else if (equality && !Graph.Hidden.isHidden(has.getKey())) {
          keys.add(has.getKey());
        }
      }
    }
    return new MatchKey(Entity.VERTEX, label, List.copyOf(keys));
  }
}
