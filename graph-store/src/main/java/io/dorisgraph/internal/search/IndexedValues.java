package io.dorisgraph.internal.search;

import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an index holds of the vertices, which other programs do not keep in step. In its SQL, a row
 * of entity_common is {@code c}.
 */
interface IndexedValues {
  /** A FROM clause with {@code c}, and what the other parts need beside it. */
  default String from() {
    return "entity_common c";
  }

  /** SQL that outputs a field of {@code c}. */
  default String output(GraphDialect dialect, Field field) {
    return dialect.outputColumn("c." + Entity.VERTEX.column(field), field.type());
  }

  /** A condition that is never NULL, and holds at least where the copy is wrong. */
  String mayDiffer();

  /** The text that {@link #isCurrent} takes. */
  String column();

  boolean isCurrent(ElementRow vertex, @Nullable String column);

  /** Tries to write the copy of these vertices anew, and says whether that was done. */
  default boolean repair(List<String> ids) {
    return false;
  }

  /** Tries to remove what it holds of vertices that are gone. */
  default void removeOrphans() {}
}
