package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.ListShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.FirstOfEach;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Limit;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Project;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps some of the traversers in each scope: those in a range, or the first of their kind. */
public final class Thinning {

  private Thinning() {}

  /** Keeps the positions from the start up to the end, which may be {@link Limit#OPEN}. */
  public static void range(Pipeline pipeline, long start, long end) {
    pipeline.requireWhole();
    if (pipeline.isAttached()) {
      pipeline.filter(Literal.of(start == 0 && end > 0));
      return;
    }
    if (pipeline.bulk() instanceof Column bulk) {
      clip(pipeline, bulk, start, end);
    } else {
      pipeline.setRelation(rows(pipeline, start, end), Literal.ONE);
    }
    if (end != Limit.OPEN) {
      Doubts.settleAt(pipeline, end - start);
      if (pipeline.isMainLine()) {
        pipeline.compilation.sideEffects().cutOff();
      }
    }
  }

  /** Keeps the last few. */
  public static void tail(Pipeline pipeline, long count) {
    Doubts.drain(pipeline);
    RowOrder order = tieBroken(pipeline);
    pipeline.setOrder(order.reversed());
    range(pipeline, 0, count);
    pipeline.setOrder(order);
  }

  /**
   * Keeps the first traverser for each value of the shapes, with a bulk of 1.
   *
   * @param step what tells this step from others that remember the earlier loops of a repeat()
   */
  public static void distinct(Pipeline pipeline, List<Shape> compared, Object step) {
    pipeline.requireWhole();
    if (pipeline.isAttached()) {
      return;
    }
    List<Column> keys =
        Reductions.groupKeys(pipeline, new ListShape(Lists.transform(compared, Part::of)));
    Set<Column> dependents =
        compared.stream()
            .flatMap(shape -> Elements.dependents(pipeline, shape))
            .collect(Collectors.toSet());
    Relation rows = pipeline.relation();
    pipeline.setRelation(
        new FirstOfEach(
            rows,
            keys,
            dependents,
            pipeline.order().keys(),
            rows.columns(),
            pipeline.columns().next("place", SqlType.INTEGER)),
        Literal.ONE);
    pipeline
        .memory()
        .ifPresent(
            memory -> {
              if (!compared.stream()
                  .allMatch(shape -> shape instanceof ElementShape || shape instanceof Scalar)) {
                throw new Unsupported("it compares more than elements or values from loop to loop");
              }
              dropSeen(pipeline, compared, memory.get(step));
            });
  }

  /** Drops what earlier loops have seen, and adds the rest to that. */
  private static void dropSeen(Pipeline pipeline, List<Shape> compared, List<Relation> seen) {
    List<Expr> values = new ArrayList<>(pipeline.scope);
    for (Shape shape : compared) {
      // Elements and values get the same columns, since the shape may differ from loop to loop.
      (shape instanceof ElementShape element
              ? Stream.of(
                  Literal.of(element.entity().name()),
                  Scalar.NO_INTEGER,
                  Scalar.NO_REAL,
                  element.id())
              : shape.identity())
          .forEach(values::add);
    }
    List<Column> names =
        seen.isEmpty()
            ? values.stream().map(value -> pipeline.columns().next("seen", value.type())).toList()
            : seen.get(0).columns();
    if (!seen.isEmpty()) {
      pipeline.join(
          Join.Type.ANTI,
          seen.size() == 1 ? seen.get(0) : new Union(List.copyOf(seen), names),
          Exprs.and(Streams.zip(names.stream(), values.stream(), Exprs::same).toList()));
    }
    seen.add(
        new Project(pipeline.share(), Maps.toMap(names, name -> values.get(names.indexOf(name)))));
  }

  /** Within a child, the same input must give the same first result each time that it is asked. */
  private static RowOrder tieBroken(Pipeline pipeline) {
    return pipeline.isMainLine() || pipeline.isAttached()
        ? pipeline.order()
        : pipeline.order().then(RowOrder.looselyBy(pipeline.trail().here().shape().key()));
  }

  private static Relation rows(Pipeline pipeline, long start, long end) {
    List<SortKey> order = tieBroken(pipeline).keys();
    if (pipeline.scope.isEmpty()) {
      return new Limit(pipeline.relation(), order, start, end);
    }
    Column place = pipeline.columns().next("place", SqlType.INTEGER);
    return new Window(
            pipeline.relation(),
            place,
            new Call(Operator.ROW_NUMBER, SqlType.INTEGER),
            pipeline.scope,
            order)
        .where(
            Exprs.and(
                start == 0 ? Literal.TRUE : Exprs.test(Operator.GREATER, place, Literal.of(start)),
                end == Limit.OPEN
                    ? Literal.TRUE
                    : Exprs.test(Operator.LESS_OR_EQUAL, place, Literal.of(end))));
  }

  /** A row stands for a stretch of positions, and keeps as its bulk the part within the range. */
  private static void clip(Pipeline pipeline, Column bulk, long start, long end) {
    Relation rows =
        end == Limit.OPEN || !pipeline.scope.isEmpty()
            ? pipeline.relation()
            : rows(pipeline, 0, end);
    Column after = pipeline.columns().next("reach", SqlType.WIDE_INTEGER);
    List<SortKey> order =
        tieBroken(pipeline).isEmpty()
            ? List.of(SortKey.ascending(bulk))
            : tieBroken(pipeline).keys();
    pipeline.setRelation(
        new Window(
            rows,
            after,
            Exprs.apply(Operator.SUM, Exprs.cast(bulk, SqlType.WIDE_INTEGER)),
            pipeline.scope,
            order),
        bulk);
    Expr kept =
        Exprs.apply(
            Operator.SUBTRACT,
            end == Limit.OPEN ? after : Exprs.apply(Operator.LEAST, after, Literal.of(end)),
            Exprs.apply(
                Operator.GREATEST, Exprs.apply(Operator.SUBTRACT, after, bulk), Literal.of(start)));
    pipeline.filter(Exprs.test(Operator.GREATER, kept, Literal.of(0)));
    Column clipped = pipeline.column("bulk", Exprs.cast(kept, SqlType.INTEGER));
    pipeline.setRelation(pipeline.relation(), clipped);
  }
}
