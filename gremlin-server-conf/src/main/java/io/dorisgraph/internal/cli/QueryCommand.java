package io.dorisgraph.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterators;
import io.dorisgraph.internal.language.Scripts;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Iterator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "query", description = "Run one traversal, and commit what it writes.")
final class QueryCommand extends RemoteCommand {
  enum Format {
    TABLE,
    JSONL,
    CSV
  }

  @Parameters(paramLabel = "TRAVERSAL", description = "Such as \"g.V().count()\".")
  String traversal = "";

  @Option(names = "--format", description = "table (the default), jsonl or csv.")
  Format format = Format.TABLE;

  @Override
  void run(PrintWriter out, PrintWriter err) throws IOException {
    try (GraphHandle graph = connect()) {
      Iterator<JsonNode> results =
          Iterators.transform(
              Scripts.results(Scripts.evaluate(traversal, graph.g())), PlainResults::of);
      if (format == Format.JSONL) {
        // An error on standard output means that its reader, such as head, has had enough.
        while (results.hasNext() && !out.checkError()) {
          out.println(results.next());
        }
        if (results.hasNext()) {
          throw new IOException(
              "standard output was closed before the traversal ended, so nothing was committed");
        }
        graph.commit().run();
        return;
      }
      try (ResultGrid grid = new ResultGrid(format == Format.CSV)) {
        while (results.hasNext()) {
          grid.add(results.next());
        }
        graph.commit().run();
        grid.print(out);
      }
    }
  }
}
