package io.dorisgraph.benchmarks.graphs;

/** The engines that may need a query in a form of their own. */
public enum Dialect {
  DORISGRAPH,
  TINKERPOP,
  SQLG,
  KUZU,
  NEO4J,
  ARCADEDB
}
