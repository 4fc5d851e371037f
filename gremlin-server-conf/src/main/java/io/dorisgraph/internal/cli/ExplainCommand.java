package io.dorisgraph.internal.cli;

import io.dorisgraph.internal.display.ExplanationText;
import io.dorisgraph.internal.language.QueryLanguage;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = "Show a traversal's SQL, its plan, and the steps left to the JVM. Runs nothing.",
    footer = "  dorisgraph explain \"g.V().out('knows').count()\" --dialect doris")
final class ExplainCommand extends RemoteCommand {
  enum Dialect {
    DORIS,
    DUCKDB
  }

  @Parameters(paramLabel = "TRAVERSAL", description = "Such as \"g.V().out().count()\".")
  String traversal = "";

  @Option(
      names = "--dialect",
      paramLabel = "DIALECT",
      description = "doris or duckdb (default: that of the graph's engine).")
  @Nullable Dialect dialect;

  @Mixin LanguageOption language = new LanguageOption();

  @Mixin MappingOption mapping = new MappingOption();

  @Override
  void run(PrintWriter out, PrintWriter err) {
    try (GraphHandle graph = connect()) {
      out.print(explain(graph.g(), traversal, language.of(traversal), dialect));
    }
  }

  static String explain(
      GraphTraversalSource g, String traversal, QueryLanguage language, @Nullable Dialect dialect) {
    Map<String, String> parameters =
        new HashMap<>(Map.of("query", traversal, "language", language.name()));
    Optional.ofNullable(dialect).ifPresent(given -> parameters.put("dialect", given.name()));
    Map<String, ?> explanation = g.<Map<String, ?>>call("dorisgraph.explain", parameters).next();
    return ExplanationText.of(explanation);
  }
}
