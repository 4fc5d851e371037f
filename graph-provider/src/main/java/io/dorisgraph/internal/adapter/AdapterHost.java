package io.dorisgraph.internal.adapter;

import io.dorisgraph.internal.background.Scheduler;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.transaction.VertexLookup;

/**
 * What an adapter is given of the graph that it is attached to.
 *
 * @param world the graph's default world
 * @param vertexLookup lets a commit check unique keys
 */
public record AdapterHost(
    Store store, String world, VertexLookup vertexLookup, Scheduler scheduler) {}
