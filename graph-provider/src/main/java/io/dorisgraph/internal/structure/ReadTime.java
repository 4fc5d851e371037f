package io.dorisgraph.internal.structure;

/**
 * When rows were read.
 *
 * @param moment the store's clock, from before the read began
 * @param transaction the number of the transaction that read them
 */
public record ReadTime(long moment, long transaction) {}
