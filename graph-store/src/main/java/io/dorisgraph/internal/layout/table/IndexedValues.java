package io.dorisgraph.internal.layout.table;

import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * SQL for what a search index holds of each vertex, which goes out of date when another program
 * writes. A row of entity_common is {@code c}.
 */
public interface IndexedValues {
  /** A FROM clause with {@code c}, and what the other parts need beside it. */
  default String from() {
    return "entity_common c";
  }

  /** SQL that outputs a field of {@code c}. */
  default String output(GraphDialect dialect, Field field) {
    return dialect.outputColumn("c." + Entity.VERTEX.column(field), field.type());
  }

  /**
   * A condition that is never NULL, and holds for at least every vertex that the index has wrong.
   */
  String mayDiffer();

  /** The text that {@link #isCurrent} takes. */
  String column();

  boolean isCurrent(ElementRow vertex, @Nullable String column);

  /** Whether {@link #column} is text that the index is to hold, and not only a means to compare. */
  default boolean indexesColumn() {
    return true;
  }

  /** Tries to index these vertices again, and returns whether it did. */
  default boolean repair(List<String> ids) {
    return false;
  }

  /** Tries to remove what it holds of vertices that are gone. */
  default void removeOrphans() {}

  /** Runs work on the values of one index, and again in a simpler way if the engine refuses it. */
  interface Access {
    <T> T with(Function<IndexedValues, T> work);
  }
}
