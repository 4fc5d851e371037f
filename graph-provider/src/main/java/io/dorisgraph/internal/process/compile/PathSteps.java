package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.scalar.Pairs;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PathShape;
import io.dorisgraph.internal.process.shape.Stop;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.jspecify.annotations.Nullable;

/** {@code path}, {@code simplePath} and {@code cyclicPath}. */
final class PathSteps {

  private PathSteps() {}

  static boolean readsPath(Step<?, ?> step) {
    return step instanceof PathStep
        || step instanceof PathFilterStep
        || (step instanceof SelectOneStep<?, ?> one && one.getPop() != Pop.last)
        || (step instanceof SelectStep<?, ?> many && many.getPop() != Pop.last);
  }

  static void path(Pipeline pipeline, PathStep<?> step) {
    pipeline.moveTo(
        new PathShape(
            stops(pipeline, step.getFromLabel(), step.getToLabel(), step.getLocalChildren())));
  }

  static void filter(Pipeline pipeline, PathFilterStep<?> step) {
    List<Stop> stops =
        stops(pipeline, step.getFromLabel(), step.getToLabel(), step.getLocalChildren());
    boolean plain =
        step.getFromLabel() == null
            && step.getToLabel() == null
            && step.getLocalChildren().isEmpty();
    List<Expr> repeats = new ArrayList<>();
    for (int later = plain ? pipeline.trail().simple() : 0; later < stops.size(); later++) {
      Part second = stops.get(later).part();
      for (Stop earlier : stops.subList(0, later)) {
        repeats.add(
            Exprs.and(
                Exprs.holds(earlier.part().present()),
                Exprs.holds(second.present()),
                Pairs.areEqual(earlier.shape(), second.shape())));
      }
    }
    pipeline.filter(
        step.isSimple() ? Exprs.and(Lists.transform(repeats, Exprs::not)) : Exprs.or(repeats));
    if (plain && step.isSimple()) {
      pipeline.setTrail(pipeline.trail().knownSimple());
    }
  }

  /** The stretch of the path between two labels, with the by() for each position applied. */
  private static List<Stop> stops(
      Pipeline pipeline,
      @Nullable String from,
      @Nullable String to,
      List<? extends Traversal<?, ?>> ring) {
    if (!pipeline.context().whole()) {
      throw new Unsupported("it needs the whole path, and an earlier step runs in the JVM");
    }
    pipeline.current();
    List<Stop> path = pipeline.trail().path();
    int start = from == null ? 0 : lastWith(path, from);
    int end = to == null ? path.size() - 1 : lastWith(path, to);
    if (start > end || (from != null && path.get(start).positions().size() > 1)) {
      throw new Unsupported("its from() comes after its to(), or at no fixed position");
    }
    int offset = from == null ? 0 : path.get(start).positions().iterator().next();
    List<Stop> stops = new ArrayList<>();
    for (Stop stop : path.subList(start, end + 1)) {
      ImmutableSet<Integer> positions =
          stop.positions().stream()
              .map(position -> position - offset)
              .collect(ImmutableSet.toImmutableSet());
      Set<Integer> turns =
          positions.stream()
              .map(position -> Math.floorMod(position, Math.max(1, ring.size())))
              .collect(Collectors.toSet());
      if (turns.size() > 1) {
        throw new Unsupported("which by() applies to an object differs from path to path");
      }
      Part object =
          Children.firstOn(pipeline, stop.part(), Children.at(ring, turns.iterator().next()));
      if (!object.present().equals(stop.part().present())) {
        pipeline.filter(Exprs.or(Exprs.fails(stop.part().present()), object.present()));
      }
      stops.add(new Stop(stop.part().with(object.shape()), stop.labels(), positions));
    }
    return stops;
  }

  private static int lastWith(List<Stop> path, String label) {
    for (int i = path.size() - 1; i >= 0; i--) {
      if (path.get(i).labelled(label).isCertain()) {
        return i;
      } else if (path.get(i).labels().containsKey(label)) {
        break;
      }
    }
    throw new Unsupported(
        "the label " + Texts.quote(label) + " is not at the same place of every path");
  }
}
