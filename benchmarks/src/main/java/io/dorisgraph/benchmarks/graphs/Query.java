package io.dorisgraph.benchmarks.graphs;

import org.apache.tinkerpop.gremlin.process.traversal.Traversal;

/** A workload in one language. */
public sealed interface Query {
  /** How it differs from what the others are asked, or nothing. */
  String note();

  /** A traversal, which is built anew each time. */
  record Gremlin(String note, Form form) implements Query {}

  /**
   * A statement with parameters.
   *
   * @param grouped whether its rows of two columns are the entries of the one map that Gremlin's
   *     {@code groupCount()} gives
   */
  record Cypher(String note, String text, boolean grouped) implements Query {}

  interface Form {
    Traversal<?, ?> build(Source source, Draw draw);
  }
}
