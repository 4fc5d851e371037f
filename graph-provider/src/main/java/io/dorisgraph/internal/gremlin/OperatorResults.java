package io.dorisgraph.internal.gremlin;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import io.dorisgraph.internal.executor.Program;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Trail;
import io.dorisgraph.internal.gremlin.step.DeferredSideEffect;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.structure.IndexedWorld;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.jspecify.annotations.Nullable;

/** Makes TinkerPop's traversers of what the operators have given. */
record OperatorResults(Traversal.Admin<?, ?> traversal, IndexedWorld world, MemoryPlan plan) {
  /** It also stores the side effects. Until it returns, the run can still retreat. */
  Iterator<Traverser.Admin<Object>> traversers(Program.Output output) {
    Map<Set<String>, Step<Object, Object>> movers = new HashMap<>();
    Function<Set<String>, Step<Object, Object>> mover =
        labels -> movers.computeIfAbsent(labels, unused -> Steps.withLabels(traversal, labels));
    if (!plan.isWhole()) {
      store(output, world::exportForSteps);
      return Iterators.transform(output.rows().iterator(), row -> withPast(row, mover));
    }
    output.rows().forEach(row -> world.checkExportable(row.object()));
    output.collections().values().forEach(world::checkExportable);
    store(output, world::export);
    Step<Object, Object> step = mover.apply(Set.of());
    return Iterators.transform(
        output.rows().iterator(), row -> generate(world.export(row.object()), step, row.bulk()));
  }

  private void store(Program.Output output, Function<Object, @Nullable Object> exporter) {
    output
        .collections()
        .forEach(
            (key, value) ->
                DeferredSideEffect.put(
                    traversal.getSideEffects(), key, () -> requireNonNull(exporter.apply(value))));
  }

  /** Takes the traverser along the row's path, or past its variables. */
  private Traverser.Admin<Object> withPast(
      RowBuffer.Row row, Function<Set<String>, Step<Object, Object>> mover) {
    List<Trail.Stop> stops = row.trail().stops(plan.program().keepsPaths());
    if (!plan.program().keepsPaths()) {
      stops.add(new Trail.Stop(row.object(), Set.of()));
    }
    Traverser.Admin<Object> traverser =
        generate(
            world.exportForSteps(stops.get(0).object()),
            mover.apply(stops.get(0).labels()),
            row.bulk());
    for (Trail.Stop stop : Iterables.skip(stops, 1)) {
      traverser = traverser.split(world.exportForSteps(stop.object()), mover.apply(stop.labels()));
    }
    return traverser;
  }

  private Traverser.Admin<Object> generate(
      @Nullable Object object, Step<Object, Object> step, long bulk) {
    return traversal.getTraverserGenerator().generate(object, step, bulk);
  }
}
