package io.dorisgraph.internal.cli;

import com.google.common.base.Ascii;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.display.PlainResults;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.typed.TypedResults;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.Iterator;
import org.apache.commons.io.function.IOConsumer;

/** How a command prints results. */
enum ResultFormat {
  TABLE,
  JSONL,
  CSV,
  ARROW,
  PARQUET;

  /** Comes before any work, so that nothing is written for a result that cannot be shown. */
  void checkFits(PrintWriter out) {
    if (isBinary() && Output.columns(out).isPresent()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "this format is binary; send it to a file or a pipe, as with > results."
              + Ascii.toLowerCase(name()));
    }
  }

  /** Closes the progress line before it prints, and commits before it returns. */
  void print(Iterator<?> results, PrintWriter out, ProgressLine progress, Runnable commit)
      throws IOException {
    if (this == JSONL) {
      stream(results, out, progress);
      Shutdown.check();
      commit.run();
      return;
    } else if (isBinary()) {
      write(results, out, progress, commit);
      return;
    }
    try (ResultGrid grid = new ResultGrid(this == CSV)) {
      collect(
          results,
          progress,
          commit,
          result -> {
            for (Object row :
                this == CSV ? Collections.singletonList(result) : PlainResults.rows(result)) {
              grid.add(row);
            }
          });
      grid.print(out);
    }
  }

  private boolean isBinary() {
    return this == ARROW || this == PARQUET;
  }

  private void write(Iterator<?> results, PrintWriter out, ProgressLine progress, Runnable commit)
      throws IOException {
    try (TypedResults typed = new TypedResults()) {
      collect(
          typed.addAll(results, size -> {}) ? Collections.emptyIterator() : results,
          progress,
          commit,
          typed::add);
      OutputStream bytes = new BufferedOutputStream(Output.bytes(out));
      typed.write(TypedResults.Format.valueOf(name()), bytes, size -> {});
      bytes.flush();
    }
  }

  /** For a format that prints nothing until it has all results, and they are committed. */
  private static void collect(
      Iterator<?> results, ProgressLine progress, Runnable commit, IOConsumer<Object> sink)
      throws IOException {
    for (long count = 1; results.hasNext(); count++) {
      sink.accept(results.next());
      progress.stepTo(count);
    }
    Shutdown.check();
    commit.run();
    progress.close();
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
