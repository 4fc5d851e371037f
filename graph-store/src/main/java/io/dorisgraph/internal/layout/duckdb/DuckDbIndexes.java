package io.dorisgraph.internal.layout.duckdb;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.sql.connection.Engine;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The indexes of entity_edge. Building them again takes less than half as long as adding as many
 * rows to them. No answer depends on them, so a crash that leaves one missing costs only a rebuild.
 */
final class DuckDbIndexes {
  private static final Logger LOG = LoggerFactory.getLogger(DuckDbIndexes.class);
  private static final ImmutableMap<String, String> COLUMNS =
      ImmutableMap.of(
          "entity_edge_by_id",
          "edge_id",
          "entity_edge_by_source",
          "source_id",
          "entity_edge_by_target",
          "target_id");

  private DuckDbIndexes() {}

  static void drop(Engine engine) {
    COLUMNS.keySet().forEach(index -> engine.execute("DROP INDEX IF EXISTS " + index));
  }

  static void ensure(Engine engine) {
    try {
      COLUMNS.forEach(
          (index, column) ->
              engine.execute(
                  "CREATE INDEX IF NOT EXISTS " + index + " ON entity_edge (" + column + ")"));
    } catch (DorisGraphException e) {
      LOG.warn("Look-ups of edges will be slow until the graph is opened again: {}", e.detail());
    }
  }
}
