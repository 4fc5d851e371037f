package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Reductions;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.pipeline.Thinning;
import io.dorisgraph.internal.process.pipeline.Unfolding;
import io.dorisgraph.internal.process.shape.CollectionShape;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.ListShape;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PathShape;
import io.dorisgraph.internal.process.shape.PropertyMapShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RangeLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TailLocalStep;

/**
 * {@code unfold}, and the steps with the scope {@code local}, which unfold in a child of theirs.
 */
final class CollectionSteps {
  static final ImmutableSet<Kind> SINGLE =
      Sets.immutableEnumSet(
          Sets.filter(
              EnumSet.allOf(Kind.class),
              kind -> Scalar.hasLane(kind) && kind != Kind.NULL && kind != Kind.JSON));

  private CollectionSteps() {}

  static boolean isMap(Shape shape) {
    return shape instanceof MapShape
        || shape instanceof PropertyMapShape
        || (shape instanceof CollectionShape collection && collection.container().isMap());
  }

  static boolean isCollection(Shape shape) {
    return shape instanceof ListShape
        || (shape instanceof CollectionShape && !isMap(shape))
        || (shape instanceof ConstantShape constant
            && constant.objects().size() == 1
            && constant.objects().get(0) instanceof Collection);
  }

  static void unfold(Pipeline pipeline) {
    Shape input = pipeline.current();
    if (input instanceof CollectionShape collection) {
      Unfolding.members(pipeline, collection);
    } else if (input instanceof ConstantShape constant && isCollection(input)) {
      Unfolding.constants(pipeline, new ArrayList<>((Collection<?>) constant.objects().get(0)));
    } else {
      List<Part> members = membersInRow(pipeline);
      if (members.size() > 1 && pipeline.isAttached()) {
        pipeline.detach();
        members = membersInRow(pipeline);
      }
      Unfolding.parts(pipeline, members, true);
    }
  }

  static void count(Pipeline pipeline) {
    if (pipeline.current() instanceof CollectionShape
        || pipeline.current() instanceof ConstantShape) {
      reduce(pipeline, GroupSteps::count);
      return;
    }
    List<Part> members = membersInRow(pipeline);
    pipeline.moveTo(
        Scalar.ofLong(
            members.stream()
                .filter(member -> !member.isCertain())
                .map(member -> Exprs.choose(member.present(), Literal.ONE, Literal.of(0)))
                .reduce(
                    Literal.of(members.stream().filter(Part::isCertain).count()),
                    (sum, one) -> Exprs.apply(Operator.ADD, sum, one))));
  }

  static void reduce(Pipeline pipeline, Consumer<Pipeline> reduction) {
    pipeline.moveTo(
        Children.keep(
            pipeline,
            Children.firstOn(
                pipeline,
                pipeline.current(),
                members -> {
                  unfold(members);
                  reduction.accept(members);
                })));
  }

  static void order(Pipeline pipeline, OrderLocalStep<?, ?> step) {
    Shape input = pipeline.current();
    if (!isMap(input) && !isCollection(input)) {
      leaveAsItIs(pipeline);
      return;
    }
    rebuild(
        pipeline,
        isMap(input) ? Container.ORDERED_MAP : Container.LIST,
        members ->
            OrderSteps.sort(
                members,
                step,
                by -> {
                  Part key = Children.firstOn(members, Part.of(members.current()), by);
                  // TinkerPop fails on any other key.
                  Scalar.require(key.shape());
                  return key;
                }));
  }

  static void range(Pipeline pipeline, RangeLocalStep<?> step) {
    long start = step.getLowRange();
    long end = step.getHighRange();
    if (start < 0 || (isMap(pipeline.current()) && end == -1 && start > 0)) {
      throw new Unsupported("its range is out of bounds, or may be");
    }
    slice(
        pipeline,
        members -> OrderSteps.range(members, start, end),
        size ->
            Range.closedOpen(
                Math.min(start, size), end == -1 ? size : Math.min(Math.max(start, end), size)));
  }

  static void tail(Pipeline pipeline, TailLocalStep<?> step) {
    long count = step.getLimit();
    if (count < 0) {
      throw new Unsupported("its range is out of bounds");
    }
    slice(
        pipeline,
        members -> OrderSteps.tail(members, count),
        size -> Range.closedOpen(Math.max(0, size - count), size));
  }

  static void dedup(Pipeline pipeline) {
    rebuild(
        pipeline,
        Container.SET,
        members -> Thinning.distinct(members, List.of(members.current()), members));
  }

  /** {@code select(keys)} or {@code select(values)}. */
  static void column(Pipeline pipeline, boolean keys) {
    Shape input = pipeline.current();
    if (input instanceof EntryShape entry) {
      pipeline.moveTo(keys ? entry.name() : entry.value());
    } else if (!keys && input instanceof MapShape map) {
      pipeline.moveTo(new ListShape(map.members().values().asList()));
    } else if (!keys && input instanceof PathShape path) {
      pipeline.moveTo(new ListShape(path.objects()));
    } else if (isMap(input)) {
      rebuild(
          pipeline,
          keys ? Container.SET : Container.LIST,
          entries -> {
            // The keys and the values of one map must come in the same order.
            EntryShape entry = (EntryShape) entries.current();
            if (!entries.isAttached()) {
              entries.setOrder(entries.order().then(RowOrder.looselyBy(entry.name().key())));
            }
            column(entries, keys);
          });
    } else {
      throw new Unsupported("its input has no keys or values that SQL knows");
    }
  }

  /** Takes the step for members in rows of their own, and the stretch that it keeps of so many. */
  private static void slice(
      Pipeline pipeline, Consumer<Pipeline> step, Function<Long, Range<Long>> stretch) {
    Shape input = pipeline.current();
    if (input instanceof ListShape || input instanceof PathShape) {
      List<Part> members = membersInRow(pipeline);
      if (members.stream().allMatch(Part::isCertain)) {
        Range<Long> kept = stretch.apply((long) members.size());
        pipeline.moveTo(
            new ListShape(
                members.subList(kept.lowerEndpoint().intValue(), kept.upperEndpoint().intValue())));
      } else {
        rebuild(pipeline, Container.LIST, step);
      }
    } else if (input instanceof CollectionShape collection
        && collection.container() != Container.BULK_SET) {
      rebuild(pipeline, isMap(input) ? Container.ORDERED_MAP : collection.container(), step);
    } else if (isMap(input)) {
      rebuild(pipeline, Container.ORDERED_MAP, step);
    } else if (input instanceof CollectionShape) {
      throw new Unsupported("it takes a part of an aggregate");
    } else {
      leaveAsItIs(pipeline);
    }
  }

  private static void rebuild(Pipeline pipeline, Container container, Consumer<Pipeline> steps) {
    reduce(
        pipeline,
        members -> {
          steps.accept(members);
          Reductions.begin(members);
          Reductions.collect(members, container);
        });
  }

  private static void leaveAsItIs(Pipeline pipeline) {
    pipeline.moveTo(
        pipeline.current() instanceof PathShape path
            ? path
            : membersInRow(pipeline).get(0).shape());
  }

  /** What is no collection is its own one member. */
  private static List<Part> membersInRow(Pipeline pipeline) {
    Shape input = pipeline.current();
    if (input instanceof ListShape list) {
      return list.members();
    } else if (input instanceof PathShape path) {
      return path.objects();
    } else if (input instanceof MapShape map) {
      return map.members().entrySet().stream()
          .map(
              member ->
                  member
                      .getValue()
                      .with(
                          new EntryShape(
                              ConstantShape.of(member.getKey()), member.getValue().shape())))
          .toList();
    } else if (input instanceof PropertyMapShape map) {
      return PropertyMapSteps.entries(pipeline, map);
    } else if (input instanceof ConstantShape) {
      throw new Unsupported("it takes a constant apart that SQL cannot hold");
    }
    return List.of(
        Part.of(
            input instanceof Scalar value ? Assumptions.narrow(pipeline, value, SINGLE) : input));
  }
}
