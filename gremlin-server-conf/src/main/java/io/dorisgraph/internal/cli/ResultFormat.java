package io.dorisgraph.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.dorisgraph.internal.display.PlainResults;
import io.dorisgraph.internal.language.Scripts;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;

/** How a command prints results. */
enum ResultFormat {
  TABLE,
  JSONL,
  CSV;

  /** Closes the progress line before it prints, and commits before it returns. */
  void print(Iterator<?> results, PrintWriter out, ProgressLine progress, Runnable commit)
      throws IOException {
    if (this == JSONL) {
      stream(results, out, progress);
      Shutdown.check();
      commit.run();
      return;
    }
    try (ResultGrid grid = new ResultGrid(this == CSV)) {
      for (long count = 1; results.hasNext(); count++) {
        Object result = results.next();
        for (JsonNode row :
            this == CSV ? List.of(PlainResults.of(result)) : PlainResults.rows(result)) {
          grid.add(row);
        }
        progress.stepTo(count);
      }
      Shutdown.check();
      commit.run();
      progress.close();
      grid.print(out);
    }
  }

  /** A reader that leaves early decides how much is printed, but never how much is written. */
  private static void stream(Iterator<?> results, PrintWriter out, ProgressLine progress) {
    boolean mayWrite = Scripts.mayWrite(results);
    boolean hasRoomForProgress = Output.isFile(out);
    boolean isRead = true;
    for (long count = 1; (isRead || mayWrite) && results.hasNext(); count++) {
      Object result = results.next();
      progress.stepTo(count);
      if (!hasRoomForProgress) {
        progress.close();
      }
      try {
        if (isRead) {
          out.println(PlainResults.of(result));
        }
      } catch (Output.Closed e) {
        isRead = false;
      }
    }
  }
}
