package io.dorisgraph.internal.metadata;

import org.jspecify.annotations.Nullable;

/**
 * A row of graph_tag. Of those with one world and name, the last counts.
 *
 * @param commit the one that wrote this row
 * @param target the commit that it names, or null if the row takes the tag away
 */
public record Tag(String world, String name, long commit, @Nullable Long target) {}
