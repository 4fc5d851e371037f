package io.dorisgraph.internal.process.pipeline;

import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.Stop;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Query;
import java.util.List;
import java.util.Optional;

/**
 * A compiled run of steps: its query, and how to make traversers of the rows.
 *
 * @param usesKeys whether the query rests on the key summary
 * @param stops the places of the path that later steps may ask for; the last is the current object
 * @param origin which of the {@link Context#inputs} a row came from
 * @param collected if the rows are the members of the one result, what to collect them in
 * @param verdict the gravity of a {@link Verdict}, of which the first row has the gravest
 */
public record Segment(
    Query query,
    boolean usesKeys,
    ViewUse views,
    List<Stop> stops,
    Expr bulk,
    Expr origin,
    Optional<Container> collected,
    Expr verdict) {}
