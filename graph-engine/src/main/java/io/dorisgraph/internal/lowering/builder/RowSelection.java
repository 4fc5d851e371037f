package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.ListShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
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
public final class RowSelection {

  private RowSelection() {}

  /** Keeps the positions from the start up to the end, which may be {@link Limit#OPEN}. */
  public static void range(RelationBuilder builder, long start, long end) {
    builder.requireWhole();
    if (builder.isAttached()) {
      builder.filter(Literal.of(start == 0 && end > 0));
      return;
    }
    if (builder.bulk() instanceof Column bulk) {
      clip(builder, bulk, start, end);
    } else {
      builder.setRelation(rows(builder, start, end), Literal.ONE);
    }
    if (end != Limit.OPEN) {
      UnfinishedLoops.limit(builder, end - start);
      if (builder.isTopLevel()) {
        builder.statement.accumulators().cutOff();
      }
    }
  }

  /** Keeps the last few. */
  public static void tail(RelationBuilder builder, long count) {
    UnfinishedLoops.drain(builder);
    RowOrder order = tieBroken(builder);
    builder.setOrder(order.reversed());
    range(builder, 0, count);
    builder.setOrder(order);
  }

  /**
   * Keeps the first traverser for each value of the shapes, with a bulk of 1.
   *
   * @param node what tells this node from others that remember the earlier loops of a repeat()
   */
  public static void distinct(RelationBuilder builder, List<Shape> compared, Object node) {
    builder.requireWhole();
    if (builder.isAttached()) {
      return;
    }
    List<Column> keys =
        Aggregations.groupKeys(builder, new ListShape(Lists.transform(compared, Part::of)));
    Set<Column> dependents =
        compared.stream()
            .flatMap(shape -> ElementProperties.dependents(builder, shape))
            .collect(Collectors.toSet());
    Relation rows = builder.relation();
    builder.setRelation(
        new FirstOfEach(
            rows,
            keys,
            dependents,
            builder.order().keys(),
            rows.columns(),
            builder.columns().next("place", SqlType.INTEGER)),
        Literal.ONE);
    builder
        .memory()
        .ifPresent(
            memory -> {
              if (!compared.stream()
                  .allMatch(shape -> shape instanceof ElementShape || shape instanceof Scalar)) {
                throw new Unsupported("it compares more than elements or values from loop to loop");
              }
              dropSeen(builder, compared, memory.get(node));
            });
  }

  /** Drops what earlier loops have seen, and adds the rest to that. */
  private static void dropSeen(RelationBuilder builder, List<Shape> compared, List<Relation> seen) {
    List<Expr> values = new ArrayList<>(builder.scope());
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
            ? values.stream().map(value -> builder.columns().next("seen", value.type())).toList()
            : seen.get(0).columns();
    if (!seen.isEmpty()) {
      builder.join(
          Join.Type.ANTI,
          seen.size() == 1 ? seen.get(0) : new Union(List.copyOf(seen), names),
          Exprs.and(Streams.zip(names.stream(), values.stream(), Exprs::same).toList()));
    }
    seen.add(
        new Project(builder.share(), Maps.toMap(names, name -> values.get(names.indexOf(name)))));
  }

  /** Within a child, the same input must give the same first result each time that it is asked. */
  private static RowOrder tieBroken(RelationBuilder builder) {
    return builder.isTopLevel() || builder.isAttached()
        ? builder.order()
        : builder.order().then(RowOrder.looselyBy(builder.traverser().here().shape().key()));
  }

  private static Relation rows(RelationBuilder builder, long start, long end) {
    List<SortKey> order = tieBroken(builder).keys();
    if (builder.scope().isEmpty()) {
      return new Limit(builder.relation(), order, start, end);
    }
    Column place = builder.columns().next("place", SqlType.INTEGER);
    return new Window(
            builder.relation(),
            place,
            new Call(Operator.ROW_NUMBER, SqlType.INTEGER),
            builder.scope(),
            order)
        .where(
            Exprs.and(
                start == 0 ? Literal.TRUE : Exprs.test(Operator.GREATER, place, Literal.of(start)),
                end == Limit.OPEN
                    ? Literal.TRUE
                    : Exprs.test(Operator.LESS_OR_EQUAL, place, Literal.of(end))));
  }

  /** A row stands for several positions, and keeps as its bulk the part within the range. */
  private static void clip(RelationBuilder builder, Column bulk, long start, long end) {
    Relation rows =
        end == Limit.OPEN || !builder.scope().isEmpty()
            ? builder.relation()
            : rows(builder, 0, end);
    Column after = builder.columns().next("reach", SqlType.WIDE_INTEGER);
    List<SortKey> order =
        tieBroken(builder).isEmpty() ? List.of(SortKey.ascending(bulk)) : tieBroken(builder).keys();
    builder.setRelation(
        new Window(
            rows,
            after,
            Exprs.apply(Operator.SUM, Exprs.cast(bulk, SqlType.WIDE_INTEGER)),
            builder.scope(),
            order),
        bulk);
    Expr kept =
        Exprs.apply(
            Operator.SUBTRACT,
            end == Limit.OPEN ? after : Exprs.apply(Operator.LEAST, after, Literal.of(end)),
            Exprs.apply(
                Operator.GREATEST, Exprs.apply(Operator.SUBTRACT, after, bulk), Literal.of(start)));
    builder.filter(Exprs.test(Operator.GREATER, kept, Literal.of(0)));
    Column clipped = builder.column("bulk", Exprs.cast(kept, SqlType.INTEGER));
    builder.setRelation(builder.relation(), clipped);
  }
}
