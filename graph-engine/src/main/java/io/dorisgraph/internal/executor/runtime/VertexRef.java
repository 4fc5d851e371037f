package io.dorisgraph.internal.executor.runtime;

/** A vertex as an object of a row, by its number in the snapshot. */
public record VertexRef(int number) {}
