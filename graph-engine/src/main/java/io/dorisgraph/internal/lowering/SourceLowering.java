package io.dorisgraph.internal.lowering;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dorisgraph.internal.lowering.builder.Accumulators;
import io.dorisgraph.internal.lowering.builder.ElementProperties;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.RowOrder;
import io.dorisgraph.internal.lowering.builder.Unions;
import io.dorisgraph.internal.lowering.builder.Unnesting;
import io.dorisgraph.internal.lowering.shape.EdgeShape;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.PropertyColumns;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.lowering.shape.VertexShape;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Where traversers come from: the graph, constants, or the JVM. */
final class SourceLowering {
  private SourceLowering() {}

  static void input(RelationBuilder builder, Node.Input input) {
    List<Expr> ids = ids(builder, input.ids());
    VertexShape vertex = VertexShape.next(builder.columns());
    Column origin = builder.columns().next("origin", SqlType.INTEGER);
    builder.join(Join.Type.INNER, numbered(origin, vertex.id(), ids), Literal.TRUE);
    builder.setOrder(RowOrder.by(origin));
    builder.statement().setKnownIds(vertex.id(), ids);
    builder.statement().setOrigin(origin);
    builder.moveTo(vertex);
    builder.setMayRepeat(false);
  }

  static void scan(RelationBuilder builder, Node.Scan scan) {
    if (scan.isStart() && builder.traverser().here().part().isCertain()) {
      throw new Unsupported("it starts a traversal of its own");
    }
    builder.detach(false);
    builder.prepareForHop();
    boolean first = builder.relation().equals(Constants.UNIT);
    ElementShape element =
        scan.entity() == Entity.VERTEX
            ? VertexShape.next(builder.columns())
            : EdgeShape.next(builder.columns());
    PropertyColumns properties =
        requireNonNullElse(
            element.properties(), PropertyColumns.next(builder.columns(), element.entity()));
    builder.join(
        Join.Type.INNER,
        builder.source().elements(element.entity(), element.with(properties).fields()),
        Literal.TRUE);
    builder.moveTo(element);
    builder.setMayRepeat(!first);
    if (element instanceof VertexShape vertex) {
      ElementProperties.setProperties(builder, vertex, properties);
    }
    if (scan.ids() != null) {
      restrict(builder, element, ids(builder, scan.ids()));
    }
  }

  static void values(RelationBuilder builder, Node.Values values) {
    List<?> objects = values.objects().stream().map(Expression.Constant::value).toList();
    if (!builder.isTopLevel() || builder.memory().isPresent()) {
      throw new Unsupported("it injects into a child traversal");
    } else if (!builder.traverser().here().part().isCertain()) {
      Unnesting.constants(builder, objects);
      return;
    }
    builder.requireWhole();
    Accumulators accumulators = builder.statement().accumulators();
    accumulators.markIncomplete(accumulators.counts().elementSet());
    RelationBuilder injected = new RelationBuilder(builder.statement());
    Unnesting.constants(injected, objects);
    Unions.unite(builder, List.of(injected, builder.fork()), RowOrder.NONE);
  }

  private static List<Expr> ids(RelationBuilder builder, Expression list) {
    return builder
        .statement()
        .arguments()
        .constants(
            arguments -> {
              List<?> ids = (List<?>) requireNonNull(arguments.valueOf(list));
              if (ids.size() > Lowering.MAX_IDS) {
                throw new Unsupported(
                    "one statement takes at most "
                        + Lowering.MAX_IDS
                        + " ids, so they are looked up in batches");
              }
              return ids.stream().map(id -> Literal.of((String) id)).toList();
            });
  }

  /** The elements come in the order of their ids, and as often as those do. */
  private static void restrict(RelationBuilder builder, ElementShape element, List<Expr> ids) {
    builder.filter(Exprs.in(element.id(), ids));
    builder.statement().setKnownIds(element.id(), ids);
    if (ids.size() > 1) {
      Column position = builder.columns().next("position", SqlType.INTEGER);
      Column id = builder.columns().next(Field.ID);
      boolean distinct = Set.copyOf(ids).size() == ids.size();
      builder.join(
          distinct ? Join.Type.LOOKUP : Join.Type.INNER,
          numbered(position, id, ids),
          Exprs.equal(id, element.id()));
      builder.setOrder(builder.order().then(RowOrder.by(position)));
      if (!distinct) {
        builder.setMayRepeat(true);
      }
    }
  }

  private static Relation numbered(Column number, Column id, List<Expr> ids) {
    return new Constants(
        List.of(number, id),
        IntStream.range(0, ids.size()).mapToObj(i -> List.of(Literal.of(i), ids.get(i))).toList());
  }
}
