package io.dorisgraph.internal.metadata;

import io.dorisgraph.internal.row.Entity;
import org.jspecify.annotations.Nullable;

/** An element to ask about. Without a kind, both the vertex and the edge with its id are meant. */
public record HistorySubject(@Nullable Entity entity, String id) {}
