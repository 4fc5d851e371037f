package io.dorisgraph.internal.lowering.shape;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A vertex. An edge's row names both its ends, so a hop needs no more of them than this. */
public record VertexShape(Column id, Column label, @Nullable PropertyColumns properties)
    implements ElementShape {
  public static VertexShape next(Columns columns) {
    return new VertexShape(columns.next(Field.ID), columns.next(Field.LABEL), null);
  }

  @Override
  public VertexShape with(@Nullable PropertyColumns properties) {
    return new VertexShape(id, label, properties);
  }

  @Override
  public Entity entity() {
    return Entity.VERTEX;
  }

  @Override
  public Map<Column, Field> fields() {
    return ImmutableMap.<Column, Field>builder()
        .put(id, Field.ID)
        .put(label, Field.LABEL)
        .putAll(properties == null ? Map.of() : properties.fields())
        .buildOrThrow();
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    if (properties == null) {
      return elements.vertex(row.text(id), row.text(label));
    } else if (row.get(properties.commit()) == null) {
      return elements.missingVertex(row.text(id), row.text(label));
    }
    return elements.element(
        new VertexRow(
            row.text(id),
            row.text(label),
            properties.read(row, elements),
            row.integer(properties.commit())));
  }

  @Override
  public VertexShape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new VertexShape(
        (Column) values.apply(id),
        (Column) values.apply(label),
        properties == null ? null : properties.map(values));
  }
}
