package io.dorisgraph.internal.cypher.value;

/** A vertex. */
public interface CypherNode extends CypherElement {}
