package io.dorisgraph.internal.lowering.shape;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.value.Attributes;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns of an element's own row that hold its properties.
 *
 * @param vectors null for an edge, and where no one will ask for them
 */
public record PropertyColumns(Column plain, Column exact, @Nullable Column vectors, Column commit) {
  public static PropertyColumns next(Columns columns, Entity entity) {
    return new PropertyColumns(
        columns.next(Field.PLAIN),
        columns.next(Field.EXACT),
        entity == Entity.VERTEX ? columns.next(Field.VECTORS) : null,
        columns.next(Field.COMMIT));
  }

  public PropertyColumns withoutVectors() {
    return new PropertyColumns(plain, exact, null, commit);
  }

  Attributes read(Row row, ElementFactory elements) {
    return elements.attributes(
        (String) row.get(plain),
        (String) row.get(exact),
        vectors == null ? null : (String) row.get(vectors));
  }

  PropertyColumns map(UnaryOperator<Expr> values) {
    return new PropertyColumns(
        (Column) values.apply(plain),
        (Column) values.apply(exact),
        vectors == null ? null : (Column) values.apply(vectors),
        (Column) values.apply(commit));
  }

  public Map<Column, Field> fields() {
    return vectors == null
        ? ImmutableMap.of(plain, Field.PLAIN, exact, Field.EXACT, commit, Field.COMMIT)
        : ImmutableMap.of(
            plain, Field.PLAIN, exact, Field.EXACT, vectors, Field.VECTORS, commit, Field.COMMIT);
  }
}
