package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Unfolding;
import io.dorisgraph.internal.process.shape.EdgeShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.process.shape.VertexShape;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.Union;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** The nine hops. They read entity_edge alone, which has the ids and labels of both ends. */
final class HopSteps {
  private HopSteps() {}

  /** {@code out}, {@code in}, {@code both}, and their forms that stop at the edge. */
  static void fromVertex(Pipeline pipeline, VertexStep<?> step) {
    if (!(pipeline.current() instanceof VertexShape from)) {
      throw new Unsupported("its input is not a vertex");
    }
    pipeline.compilation().countHop();
    pipeline.detach();
    pipeline.travelLight();
    EdgeShape edge = EdgeShape.next(pipeline.columns());
    VertexShape far = step.getDirection() == Direction.OUT ? edge.target() : edge.source();
    Column near = step.getDirection() == Direction.OUT ? edge.source().id() : edge.target().id();
    Relation edges = Scan.of(Entity.EDGE, pipeline.context().world(), edge.fields());
    if (step.getDirection() == Direction.BOTH) {
      far = VertexShape.next(pipeline.columns());
      near = pipeline.columns().next("near", SqlType.TEXT);
      edges = bothWays(pipeline, edge, near, far);
    }
    List<String> labels = Stream.of(step.getEdgeLabels()).filter(Objects::nonNull).toList();
    Expr labelled =
        step.getEdgeLabels().length == 0 ? Literal.TRUE : Exprs.inTexts(edge.label(), labels);
    pipeline.join(
        Join.Type.INNER,
        edges.where(Exprs.and(pipeline.compilation().restriction(near, from.id()), labelled)),
        Exprs.equal(near, from.id()));
    pipeline.moveTo(step.returnsVertex() ? far : edge);
    if (step.returnsEdge()) {
      pipeline.setTrail(pipeline.trail().comingFrom(from.id()));
    }
  }

  /** {@code outV}, {@code inV} and {@code bothV}. */
  static void toEnd(Pipeline pipeline, EdgeVertexStep step) {
    EdgeShape edge = edge(pipeline);
    if (step.getDirection() == Direction.BOTH) {
      pipeline.detach();
      Unfolding.parts(pipeline, List.of(Part.of(edge.source()), Part.of(edge.target())), false);
    } else {
      pipeline.moveTo(step.getDirection() == Direction.OUT ? edge.source() : edge.target());
    }
  }

  static void toOtherEnd(Pipeline pipeline) {
    EdgeShape edge = edge(pipeline);
    Column near = pipeline.trail().cameFrom();
    if (near == null) {
      throw new Unsupported("its edge was not just reached by a hop");
    }
    Part target = new Part(edge.target(), Exprs.equal(near, edge.source().id()));
    pipeline.moveTo(
        Choices.firstPresent(pipeline, List.of(target, Part.of(edge.source()))).shape());
  }

  private static EdgeShape edge(Pipeline pipeline) {
    if (pipeline.current() instanceof EdgeShape edge) {
      return edge;
    }
    throw new Unsupported("its input is not an edge");
  }

  /** The fields of a hop's two ends, along the edges or against them. */
  static ImmutableMap<Column, Field> ends(Column near, VertexShape far, boolean forwards) {
    return forwards
        ? ImmutableMap.of(
            near, Field.SOURCE_ID, far.id(), Field.TARGET_ID, far.label(), Field.TARGET_LABEL)
        : ImmutableMap.of(
            near, Field.TARGET_ID, far.id(), Field.SOURCE_ID, far.label(), Field.SOURCE_LABEL);
  }

  /** Every edge twice, once seen from each end. So a self-loop counts twice, as it must. */
  private static Relation bothWays(
      Pipeline pipeline, EdgeShape edge, Column near, VertexShape far) {
    List<Relation> sides =
        Stream.of(ends(near, far, true), ends(near, far, false))
            .<Relation>map(
                side ->
                    Scan.of(
                        Entity.EDGE,
                        pipeline.context().world(),
                        ImmutableMap.<Column, Field>builder()
                            .putAll(side)
                            .putAll(edge.fields())
                            .buildOrThrow()))
            .toList();
    return new Union(sides, sides.get(0).columns());
  }
}
