package io.dorisgraph.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;

/** How a command prints results. */
enum ResultFormat {
  TABLE,
  JSONL,
  CSV;

  /** Runs the commit once the last result has been read. */
  void print(Iterator<?> given, PrintWriter out, Runnable commit) throws IOException {
    Iterator<JsonNode> results = Iterators.transform(given, PlainResults::of);
    if (this == JSONL) {
      try {
        results.forEachRemaining(out::println);
      } catch (Output.Closed e) {
        throw new IOException(
            "standard output was closed before the traversal ended, so nothing was committed");
      }
      commit.run();
      return;
    }
    try (ResultGrid grid = new ResultGrid(this == CSV)) {
      while (results.hasNext()) {
        grid.add(results.next());
      }
      commit.run();
      grid.print(out);
    }
  }
}
