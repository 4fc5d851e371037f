package io.dorisgraph.internal.cypher.logical;

import io.dorisgraph.internal.cypher.value.Position;
import java.util.List;
import java.util.Map;

/**
 * A whole query.
 *
 * @param width how many slots a row has
 * @param parameters each with the place where it first stands
 * @param isSpread whether its one column holds maps whose keys are the real columns
 * @param patterns all of them, also those within subqueries
 */
public record Statement(
    Block block,
    int width,
    Map<String, Position> parameters,
    boolean callsProcedures,
    boolean isSpread,
    List<QueryGraph> patterns) {}
