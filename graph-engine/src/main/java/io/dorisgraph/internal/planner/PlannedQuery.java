package io.dorisgraph.internal.planner;

import io.dorisgraph.internal.lowering.builder.LoweredQuery;
import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.PathPattern;
import io.dorisgraph.internal.plan.rule.ViewChoices;
import io.dorisgraph.internal.store.read.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A query that is ready to be sent.
 *
 * @param query as it was lowered, with its views
 * @param views those that it reads
 * @param paths the chains of hops in it that a view could serve
 */
public record PlannedQuery(
    GraphQuery query,
    List<PathView> views,
    ViewChoices choices,
    LoweredQuery lowered,
    Supplier<Statement> statement,
    Supplier<Set<PathPattern>> paths) {}
