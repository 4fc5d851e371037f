package io.dorisgraph.internal.process.shape;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.engine.Row;
import io.dorisgraph.internal.plan.Column;
import io.dorisgraph.internal.plan.Columns;
import io.dorisgraph.internal.plan.Expr;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.structure.ElementBatch;
import io.dorisgraph.internal.value.Attributes;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The columns of an element's own row that hold its properties. */
public record Payload(Column plain, Column exact, Column commit) {
  public static Payload next(Columns columns) {
    return new Payload(
        columns.next(Field.PLAIN), columns.next(Field.EXACT), columns.next(Field.COMMIT));
  }

  Attributes read(Row row, ElementBatch elements) {
    return elements.attributes((String) row.get(plain), (String) row.get(exact));
  }

  Payload map(UnaryOperator<Expr> values) {
    return new Payload(
        (Column) values.apply(plain), (Column) values.apply(exact), (Column) values.apply(commit));
  }

  public Map<Column, Field> fields() {
    return ImmutableMap.of(plain, Field.PLAIN, exact, Field.EXACT, commit, Field.COMMIT);
  }
}
