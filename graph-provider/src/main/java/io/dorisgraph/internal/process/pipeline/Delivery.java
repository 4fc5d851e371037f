package io.dorisgraph.internal.process.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.process.shape.CollectionShape;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.EdgeShape;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.Members;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PathShape;
import io.dorisgraph.internal.process.shape.PropertyMapShape;
import io.dorisgraph.internal.process.shape.PropertyShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Stop;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.process.shape.VertexShape;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Project;
import io.dorisgraph.internal.sql.plan.Query;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.ViewScan;
import io.dorisgraph.internal.value.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Ends a pipeline with the query that returns its traversers. */
public final class Delivery {

  private Delivery() {}

  public static Segment finish(Pipeline pipeline, Expr origin) {
    Context context = pipeline.context();
    Trail trail = pipeline.trail();
    if (!context.whole() && trail.reborn()) {
      throw new Unsupported("it makes new traversers, and an earlier step runs in the JVM");
    }
    Shape current = pipeline.current();
    Doubts.giveUp(pipeline);
    // A vertex that the run was given is on its traverser's path already.
    List<Stop> stops = new ArrayList<>();
    for (Stop stop : Iterables.skip(trail.past(), context.inputs().isEmpty() ? 0 : 1)) {
      if (context.history() == Context.History.PATH
          || (context.history() == Context.History.LABELS && !stop.labels().isEmpty())) {
        stops.add(stop.with(stop.part().with(complete(pipeline, stop.shape(), false))));
      }
    }
    if (stops.isEmpty()
        && current instanceof CollectionShape only
        && pipeline.relation().equals(Constants.UNIT)) {
      // The one result is a collection, whose members can stream.
      Members members = only.members();
      Pipeline rows = Packing.over(pipeline, members);
      return segment(
          rows,
          List.of(trail.here().with(Part.of(complete(rows, members.shape(), true)))),
          origin,
          Optional.of(only.container()));
    }
    stops.add(trail.here().with(Part.of(complete(pipeline, current, true))));
    return segment(pipeline, stops, origin, Optional.empty());
  }

  /** The query of a view: each vertex under the label with each current one, and their bulk. */
  public static Query pairs(Pipeline pipeline, String label) {
    VertexShape source =
        (VertexShape) requireNonNull(pipeline.trail().bindings().get(label)).shape();
    VertexShape target = (VertexShape) pipeline.current();
    Column bulk = pipeline.columns().next("bulk", SqlType.INTEGER);
    ImmutableMap<Field, Column> ends =
        ImmutableMap.of(
            Field.SOURCE_ID,
            source.id(),
            Field.SOURCE_LABEL,
            source.label(),
            Field.TARGET_ID,
            target.id(),
            Field.TARGET_LABEL,
            target.label());
    Map<Column, Expr> values = new LinkedHashMap<>();
    ends.forEach(
        (field, column) -> values.put(new Column(Entity.EDGE.column(field), SqlType.TEXT), column));
    values.put(new Column(ViewScan.BULK, SqlType.INTEGER), bulk);
    values.put(new Column("world_id", SqlType.TEXT), Literal.of(pipeline.context().world().name()));
    Relation pairs =
        new Aggregate(
            pipeline.relation(),
            ends.values().asList(),
            ImmutableMap.of(bulk, Exprs.total(pipeline.bulk())));
    return new Query(
        new Project(pairs, ImmutableMap.copyOf(values)), List.copyOf(values.keySet()), List.of());
  }

  private static Segment segment(
      Pipeline pipeline, List<Stop> stops, Expr origin, Optional<Container> collected) {
    Compilation compilation = pipeline.compilation;
    List<Column> outputs =
        Streams.concat(new PathShape(stops).columns(), pipeline.bulk().columns(), origin.columns())
            .distinct()
            .toList();
    Query query = new Query(pipeline.relation(), outputs, pipeline.order().keys());
    Expr verdict = Verdict.COMPLETE.gravity();
    if (!compilation.doubts.isEmpty()) {
      Column column = pipeline.columns().next("verdict", SqlType.INTEGER);
      query = withVerdicts(query, column, compilation);
      verdict = column;
    } else if (compilation.assumes && query.order().isEmpty()) {
      // A sort gives no row before it has seen all, so an assumption fails in time.
      Column any =
          outputs.stream()
              .filter(column -> column.type() != SqlType.DOCUMENT)
              .findFirst()
              .orElseThrow(
                  () -> new Unsupported("SQL might give another answer for some of its values"));
      query = new Query(query.relation(), outputs, List.of(SortKey.ascending(any)));
    }
    return new Segment(
        query,
        compilation.usesKeys,
        compilation.viewUse(),
        stops,
        pipeline.bulk(),
        origin,
        collected,
        verdict);
  }

  /** Puts a row for each doubt that is left in front of the results. */
  private static Query withVerdicts(Query query, Column verdict, Compilation compilation) {
    List<Column> outputs = Stream.concat(query.outputs().stream(), Stream.of(verdict)).toList();
    List<Column> columns =
        Stream.concat(outputs.stream(), SortKey.columns(query.order())).distinct().toList();
    List<Relation> inputs =
        new ArrayList<>(List.of(new Extend(query.relation(), verdict, Verdict.COMPLETE.gravity())));
    for (Doubt doubt : compilation.doubts) {
      inputs.add(
          new Project(
              doubt.judge(compilation.columns, verdict),
              Maps.toMap(
                  columns,
                  column -> column.equals(verdict) ? verdict : Literal.nullOf(column.type()))));
    }
    return new Query(
        new Union(inputs, columns),
        outputs,
        Stream.concat(Stream.of(new SortKey(verdict, true)), query.order().stream()).toList());
  }

  /**
   * The shape with all that it takes to read it. Serializers ask every element that is returned for
   * its properties, so those come in the same statement.
   */
  private static Shape complete(Pipeline pipeline, Shape shape, boolean returned) {
    return shape.mapShapes(
        part -> {
          if (part instanceof Scalar scalar) {
            return scalar.requireLanes();
          } else if (part instanceof ElementShape element
              && (returned || element instanceof EdgeShape)) {
            return element.with(Elements.payload(pipeline, element));
          } else if (part instanceof PropertyMapShape map
              && map.element() instanceof VertexShape vertex
              && vertex.payload() != null
              && !mayHoldVectors(pipeline, map)) {
            return map.with(vertex.with(vertex.payload().withoutVectors()));
          } else if (part instanceof PropertyShape property) {
            return new PropertyShape(property.owner(), property.name(), Scalar.NULL);
          }
          return part instanceof CollectionShape collection
              ? Packing.pack(
                  pipeline, collection, (rows, member) -> complete(rows, member, returned))
              : part;
        });
  }

  private static boolean mayHoldVectors(Pipeline pipeline, PropertyMapShape map) {
    return map.keys().isEmpty()
        || map.keys().stream()
            .anyMatch(
                key -> pipeline.compilation.keys().kinds(Entity.VERTEX, key).contains(Kind.LIST));
  }
}
