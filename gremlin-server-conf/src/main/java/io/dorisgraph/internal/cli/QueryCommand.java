package io.dorisgraph.internal.cli;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.language.Scripts;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "query",
    description = "Run one traversal or Cypher query, and commit what it writes.",
    footer = {
      "  dorisgraph query \"g.V().hasLabel('person').limit(5)\"",
      "  dorisgraph query \"MATCH (p:person) RETURN p.name LIMIT 5\"",
      "  dorisgraph query \"g.V().elementMap()\" --format jsonl --remote localhost:8182"
    })
final class QueryCommand extends RemoteCommand {
  @Parameters(paramLabel = "TRAVERSAL", description = "Such as \"g.V().count()\".")
  String traversal = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), jsonl, csv, arrow or parquet.")
  ResultFormat format = ResultFormat.TABLE;

  @Mixin LanguageOption language = new LanguageOption();

  @Mixin MappingOption mapping = new MappingOption();

  @Override
  void run(PrintWriter out, PrintWriter err) throws IOException {
    format.checkFits(out);
    AtomicReference<String> detail = new AtomicReference<>("");
    try (GraphHandle graph = connect();
        ProgressLine progress =
            ProgressLine.counting(err, "Running", "results", () -> requireNonNull(detail.get()))) {
      GraphTraversalSource g = graph.reportingTo(detail::set);
      format.print(
          language.of(traversal) == QueryLanguage.CYPHER
              ? DorisServices.cypher(traversal).on(g)
              : Scripts.results(Scripts.evaluate(traversal, g)),
          out,
          progress,
          graph.commit());
    }
  }
}
