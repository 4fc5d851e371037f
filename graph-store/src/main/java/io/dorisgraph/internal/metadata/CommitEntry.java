package io.dorisgraph.internal.metadata;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of graph_commit: what a commit did to one world.
 *
 * @param other the world that was forked or merged
 * @param user null if it has none, or several
 */
public record CommitEntry(
    long commit,
    String world,
    Instant time,
    CommitReason action,
    @Nullable String other,
    @Nullable String user,
    long changes) {}
