package io.dorisgraph.benchmarks.graphs;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;

/**
 * A traversal that is timed. It is built anew and read to its end each time.
 *
 * @param turns how many times one pass runs it, each from another start
 */
public record Workload(String name, Kind kind, int turns, Form form) {
  /** Which of the targets it counts for. */
  public enum Kind {
    SMALL,
    MIDDLING,
    HEAVY
  }

  /** Builds the traversal from the first, or the first few, of the starts. */
  public interface Form {
    Traversal<?, ?> build(Source source, List<String> starts);
  }
}
