package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Doubts;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.pipeline.Thinning;
import io.dorisgraph.internal.process.scalar.Ordering;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Limit;
import io.dorisgraph.internal.sql.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.ComparatorHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DedupGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.structure.T;

/** {@code order}, which only notes its keys, and the steps that keep the first or the last few. */
final class OrderSteps {
  /** The engines take no larger position, and no result is that long. */
  private static final long MAX_POSITION = 1L << 60;

  private OrderSteps() {}

  static void order(Pipeline pipeline, OrderGlobalStep<?, ?> step) {
    Doubts.drain(pipeline);
    sort(pipeline, step, by -> Children.first(pipeline, by));
  }

  /** Takes the way to apply a by(). */
  static void sort(
      Pipeline pipeline, ComparatorHolder<?, ?> step, Function<Traversal<?, ?>, Part> modulate) {
    List<SortKey> keys = new ArrayList<>();
    for (var comparator : step.getComparators()) {
      Object direction = comparator.getValue1();
      if (direction != Order.asc && direction != Order.desc) {
        throw new Unsupported("it shuffles, or has a comparator of its own");
      }
      Shape key = Children.keep(pipeline, modulate.apply(comparator.getValue0()));
      if (!pipeline.isAttached()) {
        keys(pipeline, key).forEach(part -> keys.add(new SortKey(part, direction == Order.desc)));
      }
    }
    if (!pipeline.isAttached()) {
      // The sort is stable. Remaining ties are broken by id, so that pages never overlap.
      Shape object = pipeline.current();
      RowOrder ties =
          pipeline
              .order()
              .then(RowOrder.looselyBy(object instanceof Scalar ? Stream.empty() : object.key()));
      pipeline.setOrder(RowOrder.by(keys).then(RowOrder.by(ties.keys())));
    }
  }

  static void range(Pipeline pipeline, long start, long high) {
    if (start < 0 || start > MAX_POSITION || high < -1) {
      throw new Unsupported("its range is out of bounds");
    }
    Thinning.range(pipeline, start, high == -1 || high > MAX_POSITION ? Limit.OPEN : high);
  }

  static void tail(Pipeline pipeline, long count) {
    if (count < 0 || count > MAX_POSITION) {
      throw new Unsupported("its range is out of bounds");
    }
    Thinning.tail(pipeline, count);
  }

  /** It forgets the bulk, so the hops before it need only know what they reach. */
  static void dedup(Pipeline pipeline, DedupGlobalStep<?> step) {
    pipeline.requireWhole();
    Traversal<?, ?> by = Children.at(step.getLocalChildren(), 0);
    List<Shape> compared =
        step.getScopeKeys().isEmpty()
            ? List.of(Children.keep(pipeline, Children.first(pipeline, by)))
            : step.getScopeKeys().stream()
                .map(
                    label ->
                        Children.keep(
                            pipeline,
                            Children.firstOn(
                                pipeline, Part.of(Scopes.require(pipeline, step, label)), by)))
                .toList();
    Thinning.distinct(
        pipeline, compared.stream().map(shape -> Equality.standIn(pipeline, shape)).toList(), step);
    pipeline.setMayRepeat(!step.getScopeKeys().isEmpty());
  }

  private static List<Expr> keys(Pipeline pipeline, Shape shape) {
    if (shape instanceof EntryShape entry) {
      return Stream.of(entry.name(), entry.value())
          .flatMap(part -> keys(pipeline, part).stream())
          .toList();
    }
    Scalar value =
        shape instanceof ElementShape
            ? PropertySteps.token(pipeline, shape, T.id)
            : Assumptions.narrow(pipeline, Scalar.require(shape), Ordering.KINDS);
    Assumptions.assume(pipeline, Ordering.isUnambiguous(value));
    return Ordering.keys(value);
  }
}
