package io.dorisgraph.internal.process.pipeline;

import io.dorisgraph.internal.process.scalar.PropertyReader;
import io.dorisgraph.internal.process.scalar.PropertyValue;
import io.dorisgraph.internal.process.shape.EdgeShape;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Payload;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.VertexShape;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.World;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the properties and names of the elements in a pipeline's rows. */
public final class Elements {

  private Elements() {}

  public static PropertyValue property(Pipeline pipeline, ElementShape element, String key) {
    return reader(pipeline, element, key).read(pipeline::store);
  }

  public static PropertyReader reader(Pipeline pipeline, ElementShape element, String key) {
    Context context = pipeline.context();
    boolean inline =
        context.world().layers().stream().anyMatch(World.InlineLayer.class::isInstance);
    return new PropertyReader(
        payload(pipeline, element),
        key,
        pipeline.compilation.keys().kinds(element.entity(), key),
        context.traits(),
        inline);
  }

  /** An id or a label as a value. */
  public static Scalar name(Pipeline pipeline, ElementShape element, Column column) {
    return Scalar.ofString(
        column,
        pipeline.context().traits().shared()
            || pipeline.compilation.keys().hasWideNames(element.entity()));
  }

  /** Says that the rows have the properties of a vertex, until its next hop. */
  public static void setPayload(Pipeline pipeline, VertexShape vertex, Payload payload) {
    pipeline.payloads.put(vertex.id(), payload);
  }

  /**
   * The properties of an element. The join is an outer one, since an edge's end may have no row.
   */
  static Payload payload(Pipeline pipeline, ElementShape element) {
    Pipeline host = pipeline.host();
    Payload known = known(host, element);
    if (known != null) {
      return known;
    }
    host.merge();
    Payload payload = Payload.next(host.columns(), element.entity());
    Column id = host.columns().next(Field.ID);
    Map<Column, Field> fields = new LinkedHashMap<>(payload.fields());
    fields.put(id, Field.ID);
    Expr condition = Exprs.equal(id, element.id());
    if (element instanceof EdgeShape edge) {
      // On Doris the edges are sorted and spread by their source.
      Column source = host.columns().next(Field.SOURCE_ID);
      fields.put(source, Field.SOURCE_ID);
      condition = Exprs.and(Exprs.equal(source, edge.source().id()), condition);
    }
    host.join(
        Join.Type.LOOKUP, Scan.of(element.entity(), host.context().world(), fields), condition);
    host.payloads.put(element.id(), payload);
    return payload;
  }

  /** The columns whose values follow from the identity of the shape. */
  static Stream<Column> dependents(Pipeline pipeline, Shape shape) {
    if (shape instanceof ElementShape element) {
      return element.with(known(pipeline, element)).columns();
    } else if (shape instanceof MapShape map) {
      return map.members().values().stream()
          .filter(Part::isCertain)
          .flatMap(member -> dependents(pipeline, member.shape()));
    }
    return Stream.empty();
  }

  /** An element without its properties, or any other shape as it is. */
  static Shape bare(Shape shape) {
    return shape instanceof ElementShape element ? element.with(null) : shape;
  }

  private static @Nullable Payload known(Pipeline host, ElementShape element) {
    Payload own = element.payload();
    return own != null && host.relation().columns().contains(own.plain())
        ? own
        : host.payloads.get(element.id());
  }
}
