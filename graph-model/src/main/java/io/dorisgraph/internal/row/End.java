package io.dorisgraph.internal.row;

/** A vertex as an edge's row names it. */
public record End(String id, String label) {}
