package io.dorisgraph.internal.server.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Stopwatch;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.control.RunningQuery;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.QueryLanguage;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.server.request.Report;
import io.dorisgraph.internal.server.request.Script;
import io.dorisgraph.internal.services.CypherService;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Iterator;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/**
 * Runs a script for the workbench, and gives as JSON its results and how they came about. The type
 * {@code Answer} in api.js describes it.
 *
 * @param options those of the page's world and time, which the script's own override
 */
public record WorkbenchReport(Map<String, String> options) implements Report {
  private static final JsonMapper JSON = new JsonMapper();
  private static final int STATEMENTS_SHOWN = 20;

  @Override
  public String on(Script script, GraphTraversalSource g) {
    try (ScriptWatcher watcher = new ScriptWatcher(Workspace.of(g.getGraph()).transaction())) {
      return run(script, g, watcher).toString();
    }
  }

  private ObjectNode run(Script script, GraphTraversalSource g, ScriptWatcher watcher) {
    ObjectNode answer = JSON.createObjectNode();
    if (script.language() == QueryLanguage.CYPHER) {
      // First, since it may drop the world that it runs in.
      putPlan(answer.putObject("plan"), script, withOptions(g));
    }
    Trace trace = new Trace(STATEMENTS_SHOWN);
    Stopwatch watch = Stopwatch.createStarted();
    Iterator<?> results = QueryContext.traced(trace, () -> script.results(withOptions(g), watcher));
    ResultPreview preview = QueryContext.traced(trace, () -> read(results));
    answer.put("millis", watch.elapsed().toNanos() / 1e6);
    putResults(answer, preview);
    putStatements(answer, trace, Workspace.of(g.getGraph()));
    watcher.lastTraversal().ifPresent(traversal -> putPlan(answer.putObject("plan"), traversal));
    watcher.writtenWorlds().forEach(answer.putArray("written")::add);
    return answer;
  }

  @Override
  public String mediaType() {
    return "application/json";
  }

  private GraphTraversalSource withOptions(GraphTraversalSource g) {
    GraphTraversalSource source = g;
    for (Map.Entry<String, String> option : options.entrySet()) {
      source = source.with(option.getKey(), option.getValue());
    }
    return source;
  }

  /** The page decides how much is shown, but never how much is written. */
  private static ResultPreview read(Iterator<?> results) {
    boolean mayWrite = Scripts.mayWrite(results);
    ResultPreview preview = new ResultPreview(results);
    if (mayWrite) {
      results.forEachRemaining(unshown -> {});
    }
    CloseableIterator.closeIterator(results);
    return preview;
  }

  private static void putResults(ObjectNode answer, ResultPreview preview) {
    ArrayNode all = JSON.createArrayNode();
    ArrayNode rows = answer.putArray("rows");
    for (ResultPreview.Result result : preview.results()) {
      all.add(result.json());
      rows.add(JSON.<JsonNode>valueToTree(result.cells()));
    }
    answer.put("json", all.toPrettyString()).put("cut", preview.cut()).put("text", preview.text());
    answer.set("hops", JSON.valueToTree(preview.hops()));
    answer.set("elements", JSON.valueToTree(preview.elements()));
  }

  private static void putStatements(ObjectNode answer, Trace trace, Workspace workspace) {
    ArrayNode statements = answer.put("statementCount", trace.count()).putArray("statements");
    for (Trace.Entry entry : trace.entries()) {
      statements
          .addObject()
          .put("sql", RunningQuery.shorten(workspace.redact(entry.sql())))
          .put("rows", entry.rows())
          .put("millis", entry.nanos() / 1e6)
          .put("cached", entry.isCached());
    }
  }

  private static void putPlan(ObjectNode plan, Traversal.Admin<?, ?> traversal) {
    Explanation explanation =
        Explanation.of(
            traversal, Database.of(traversal.getGraph().orElseThrow()).store().dialect());
    // One that ends in explain() has only now been pointed at its world.
    putPlan(plan, explanation, workspace(traversal).at());
  }

  private static void putPlan(ObjectNode plan, Script cypher, GraphTraversalSource g) {
    Graph graph = g.getGraph();
    putPlan(
        plan,
        CypherService.of(graph)
            .explain(g, cypher.text(), cypher.bindings(), Database.of(graph).store().dialect()),
        Options.of(g.getStrategies()).applyTo(Workspace.of(graph)).at());
  }

  private static void putPlan(ObjectNode plan, Explanation explanation, WorldAt at) {
    plan.putObject("place")
        .put("world", at.name())
        .put("asOf", at.isPast() ? Long.toString(at.commit()) : "");
    plan.put("executor", explanation.choice().executor())
        .put("because", explanation.choice().detail());
    explanation.views().forEach(plan.putArray("views")::add);
    ArrayNode passedOver = plan.putArray("passedOver");
    explanation.passedOver().forEach((view, reason) -> passedOver.addArray().add(view).add(reason));
    ArrayNode fallbacks = plan.putArray("fallbacks");
    explanation
        .fallbacks()
        .forEach(
            each -> fallbacks.addArray().add(RunningQuery.shorten(each.step())).add(each.reason()));
  }

  private static Workspace workspace(Traversal.Admin<?, ?> traversal) {
    return Workspace.of(traversal.getGraph().orElseThrow());
  }
}
