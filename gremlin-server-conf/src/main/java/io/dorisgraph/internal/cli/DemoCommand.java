package io.dorisgraph.internal.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.server.request.Request;
import io.dorisgraph.server.DorisGraphServer;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

@Command(
    name = "demo",
    description = "Serve the air-routes sample, ask it a few questions, and show their SQL.",
    footer = "  dorisgraph demo")
final class DemoCommand extends GraphCommand {
  private record Question(String text, String traversal) {}

  private static final ImmutableList<Question> QUESTIONS =
      ImmutableList.of(
          new Question(
              "How many airports are two flights from Austin?",
              "g.V().has('airport', 'code', 'AUS').out('route').out('route').dedup().count()"),
          new Question(
              "How many ways are there to take four flights in a row?",
              "g.V().hasLabel('airport').repeat(out('route')).times(4).count()"),
          new Question(
              "Which countries have direct flights from Wellington?",
              "g.V().has('code', 'WLG').out('route').groupCount().by('country')"),
          new Question(
              "Where can one change planes between Austin and Sydney?",
              "g.V().has('code', 'AUS').out('route').as('via').out('route').has('code', 'SYD').select('via').values('city').order()"));

  private static final ImmutableList<String> WHAT_IF =
      ImmutableList.of(
          "g.call('dorisgraph.world.fork', [name: 'closed']).select('name', 'parent')",
          "g.with('world', 'closed').V().has('code', 'AKL').bothE('route').drop()",
          "g.V().has('code', 'WLG').out('route').out('route').dedup().count()",
          "g.with('world', 'closed').V().has('code', 'WLG').out('route').out('route').dedup().count()",
          "g.call('dorisgraph.world.diff', [name: 'closed']).groupCount().by(select('change'))");

  private static final ImmutableList<String> HUBS =
      ImmutableList.of(
          "g.call('dorisgraph.algo.pageRank', [labels: 'route', vertexLabels: 'airport']).order().by(select('value'), desc).limit(3).select('element').values('city')");

  @Override
  void run(PrintWriter out, PrintWriter err) {
    if (options.data != null || options.url != null || options.world != null) {
      throw new ParameterException(
          command.commandLine(),
          "The demo has data of its own; leave out --data, --url and --world");
    }
    Map<String, Object> settings = Map.of("port", 0, "slowQueryTime", 0);
    try (DorisGraphServer server = DorisGraphServer.start(Sample.AIR_ROUTES.open(err), settings);
        GraphHandle client =
            Remote.at(server.uri().toString()).connect(Request.DEFAULT_SOURCE, null)) {
      GraphTraversalSource g = client.g();
      out.printf(
          Locale.ROOT,
          "Serving %,d vertices and %,d edges at %s%n",
          g.V().count().next(),
          g.E().count().next(),
          server.uri());
      QUESTIONS.forEach(question -> ask(g, question, out));
      play(g, "Which airports are the greatest hubs? Rank them all.", HUBS, out);
      play(
          g,
          "What if Auckland closes? Fork the graph, change the fork, and compare.",
          WHAT_IF,
          out);
      out.print(
          """

          Try next:
            %1$s console --sample air-routes    ask your own questions
            %1$s serve --sample air-routes      connect any Gremlin driver
            %1$s load vertices.csv edges.csv    bring your own graph
          """
              .formatted(requireNonNullElse(System.getenv("DORISGRAPH_COMMAND"), "dorisgraph")));
      out.flush();
    }
  }

  private static void ask(GraphTraversalSource g, Question question, PrintWriter out) {
    Shutdown.check();
    String sql = ExplainCommand.explain(g, question.traversal(), QueryLanguage.GREMLIN, null);
    Stopwatch watch = Stopwatch.createStarted();
    List<?> answers =
        ImmutableList.copyOf(Scripts.results(Scripts.evaluate(question.traversal(), g)));
    long millis = watch.elapsed().toMillis();
    out.printf("%n%s%n%ngremlin> %s%n", question.text(), question.traversal());
    answers.forEach(answer -> out.println("==> " + answer));
    out.printf("%n%d ms over WebSocket, as:%n%s", millis, sql.indent(4));
  }

  private static void play(
      GraphTraversalSource g, String title, List<String> scene, PrintWriter out) {
    out.printf("%n%s%n%n", title);
    for (String traversal : scene) {
      out.println("gremlin> " + traversal);
      Scripts.results(Scripts.evaluate(traversal, g))
          .forEachRemaining(answer -> out.println("==> " + answer));
    }
  }
}
