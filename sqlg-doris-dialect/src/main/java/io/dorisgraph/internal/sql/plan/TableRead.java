package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Field;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of a table, of which a plan names the fields that it needs. */
public sealed interface TableRead extends Relation permits Scan, ViewScan {
  /** A look-up by index, of texts that are literals or parameters. */
  record Seek(Field field, Set<Expr> values) {}

  ImmutableMap<Column, Field> fields();

  /** Keeps only the rows with certain values in an indexed field. */
  @Nullable Seek seek();

  TableRead reading(Map<Column, Field> otherFields);

  TableRead seeking(Seek key);

  @Override
  default Relation mapInputs(UnaryOperator<Relation> function) {
    return this;
  }
}
