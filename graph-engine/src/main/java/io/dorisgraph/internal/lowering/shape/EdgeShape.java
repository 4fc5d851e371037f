package io.dorisgraph.internal.lowering.shape;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An edge. */
public record EdgeShape(
    Column id,
    Column label,
    VertexShape source,
    VertexShape target,
    @Nullable PropertyColumns properties)
    implements ElementShape {

  public static EdgeShape next(Columns columns) {
    return new EdgeShape(
        columns.next("edge", SqlType.TEXT),
        columns.next("relation", SqlType.TEXT),
        new VertexShape(columns.next(Field.SOURCE_ID), columns.next(Field.SOURCE_LABEL), null),
        new VertexShape(columns.next(Field.TARGET_ID), columns.next(Field.TARGET_LABEL), null),
        PropertyColumns.next(columns, Entity.EDGE));
  }

  @Override
  public EdgeShape with(@Nullable PropertyColumns properties) {
    return new EdgeShape(id, label, source, target, properties);
  }

  @Override
  public Entity entity() {
    return Entity.EDGE;
  }

  @Override
  public Map<Column, Field> fields() {
    return ImmutableMap.<Column, Field>builder()
        .put(id, Field.ID)
        .put(label, Field.LABEL)
        .put(source.id(), Field.SOURCE_ID)
        .put(source.label(), Field.SOURCE_LABEL)
        .put(target.id(), Field.TARGET_ID)
        .put(target.label(), Field.TARGET_LABEL)
        .putAll(properties == null ? Map.of() : properties.fields())
        .buildOrThrow();
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    return elements.element(
        new EdgeRow(
            row.text(id),
            row.text(label),
            new End(row.text(source.id()), row.text(source.label())),
            new End(row.text(target.id()), row.text(target.label())),
            requireNonNull(properties).read(row, elements),
            row.integer(properties.commit())));
  }

  @Override
  public EdgeShape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new EdgeShape(
        (Column) values.apply(id),
        (Column) values.apply(label),
        source.map(parts, values),
        target.map(parts, values),
        properties == null ? null : properties.map(values));
  }
}
