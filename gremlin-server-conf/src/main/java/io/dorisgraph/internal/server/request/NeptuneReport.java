package io.dorisgraph.internal.server.request;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Stopwatch;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.structure.Database;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;

/**
 * A text about a traversal or a query, for people to read. graph-notebook shows one only if it
 * finds the name of Amazon Neptune's report in it, and takes its figures from lines that are worded
 * as Neptune's.
 */
public sealed interface NeptuneReport extends Report {
  @Override
  default String mediaType() {
    return "text/plain; charset=utf-8";
  }

  /** How the traversal would run. */
  record Explain() implements NeptuneReport {
    @Override
    public String on(Script script, GraphTraversalSource g) {
      Explanation explanation = script.explain(g, Database.of(g.getGraph()).store().dialect());
      return title("Explain")
          + section(
              "Executor",
              Stream.of(
                  explanation.choice().executor() + ", because " + explanation.choice().detail()))
          + section("Plan", explanation.plans().stream())
          + section("SQL", explanation.sql().stream().map(sql -> sql + ";"))
          + section(
              "Steps in the JVM",
              explanation.fallbacks().stream().map(each -> each.step() + ": " + each.reason()))
          + section("Views", explanation.views().stream());
    }
  }

  /**
   * How it has run.
   *
   * @param characters how much of the results to show
   */
  record Profile(int characters) implements NeptuneReport {
    private static final String METRICS = "dorisgraph.profile";

    @Override
    public String on(Script script, GraphTraversalSource g) {
      Traversal.Admin<?, ?> traversal = script.traversal(g);
      Stopwatch watch = Stopwatch.createStarted();
      Traversal<?, ?> results = ((GraphTraversal<?, ?>) traversal).profile(METRICS);
      StringJoiner shown = new StringJoiner(", ", "[", "]");
      long count = 0;
      for (; results.hasNext(); count++) {
        Object result = results.next();
        if (shown.length() <= characters) {
          shown.add(String.valueOf(result));
        }
      }
      double millis = watch.elapsed().toNanos() / 1e6;
      TraversalMetrics metrics = traversal.getSideEffects().get(METRICS);
      return title("Profile")
          + section(
              "Runtime (ms)",
              Stream.of(String.format(Locale.ROOT, "Query Execution: %.3f", millis)))
          + section(
              "Results",
              characters == 0
                  ? Stream.of("Count: " + count)
                  : Stream.of(
                      "Count: " + count, "Output: " + Ascii.truncate(shown + "", characters, "")))
          + section("Steps", metrics.getMetrics().stream().map(Profile::figures))
          + section(
              "Statements",
              metrics.getMetrics().stream()
                  .flatMap(step -> step.getNested().stream())
                  .filter(nested -> nested.getAnnotation("sql") != null)
                  .map(each -> "-- " + figures(each) + "\n" + each.getAnnotation("sql") + ";"));
    }

    /** TinkerPop's own table cuts names short, and breaks SQL in the middle of words. */
    private static String figures(Metrics metrics) {
      return String.format(
          Locale.ROOT,
          "%s: %d in %.3f ms",
          metrics.getName(),
          requireNonNullElse(metrics.getCount(TraversalMetrics.ELEMENT_COUNT_ID), 0L),
          metrics.getDuration(TimeUnit.MICROSECONDS) / 1e3);
    }
  }

  private static String title(String kind) {
    return "DorisGraph's counterpart of Neptune Gremlin " + kind + "\n";
  }

  private static String section(String heading, Stream<String> lines) {
    List<String> all = lines.toList();
    return Stream.concat(
            Stream.of("", heading, "=".repeat(heading.length())),
            all.isEmpty() ? Stream.of("None") : all.stream())
        .collect(joining("\n", "", "\n"));
  }
}
