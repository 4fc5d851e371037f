package io.dorisgraph.internal.process;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.process.compile.Compiler;
import io.dorisgraph.internal.process.pipeline.Context;
import io.dorisgraph.internal.process.pipeline.Verdict;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Reads;
import io.dorisgraph.internal.store.Statement;
import io.dorisgraph.internal.store.ViewCatalog;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.jspecify.annotations.Nullable;

/**
 * What the strategy found out about a run of steps, and how that run gets its rows.
 *
 * @param signature see {@link Planner#signature}
 * @param end why the step after it is no part of it
 */
record Run(
    Workspace workspace,
    Options options,
    Optional<String> signature,
    boolean whole,
    Context.History history,
    Explanation.Cause end) {
  /** How many loops of an open-ended repeat() the first statement spells out. */
  private static final int FIRST_DEPTH = 2;

  /** A context for showing or trying the run, with a stand-in for the ids that it will be given. */
  Context sampleContext(Step<?, ?> first, GraphDialect dialect) {
    return context(
        dialect,
        first instanceof VertexStep ? List.of("<each incoming id>") : List.of(),
        FIRST_DEPTH);
  }

  /**
   * Sends the statement, with more loops each time, until it is the whole answer. Gives null if a
   * loop is better left to the JVM.
   */
  @Nullable Results start(
      Traversal.Admin<?, ?> traversal, List<Step<?, ?>> steps, List<String> inputs)
      throws Compiler.Declined {
    int depth = FIRST_DEPTH;
    boolean hasFailed = false;
    boolean viewsFail = false;
    while (true) {
      Context context = context(workspace.store().dialect(), inputs, depth);
      Planner.Plan plan =
          plan(steps, viewsFail ? context.barringViews("it cannot be read") : context);
      Results results;
      try {
        results = new Results(traversal, plan.segment(), workspace, read(plan, context));
      } catch (DorisGraphException e) {
        if (plan.segment().views().used().isEmpty() || e.code() != ErrorCode.ENGINE_ERROR) {
          throw e;
        }
        // If a refresh has replaced its table, the new one gets one try. If not, this front end
        // lacks its rows or cannot read them.
        ViewCatalog views = workspace.store().views();
        views.reload();
        viewsFail =
            hasFailed
                || plan.segment().views().used().stream()
                    .allMatch(used -> views.all().contains(used.view()));
        hasFailed = true;
        continue;
      }
      Verdict verdict = results.verdict();
      boolean holds = false;
      try {
        holds = verdict == Verdict.COMPLETE && stillHolds(plan, context);
      } finally {
        if (!holds) {
          results.close();
        }
      }
      if (holds) {
        count(plan, context);
        return results;
      } else if (verdict == Verdict.GIVE_UP) {
        return null;
      }
      depth = verdict.deepen(depth);
    }
  }

  Context context(GraphDialect dialect, List<String> inputs, int depth) {
    World world = workspace.buffer().world();
    return new Context(
        world,
        workspace.keys(),
        workspace.store().traits(dialect),
        whole,
        inputs,
        history,
        depth,
        Shortcuts.of(workspace).offer(world, options.views()));
  }

  Planner.Plan plan(List<Step<?, ?>> steps, Context context) throws Compiler.Declined {
    return Planner.of(workspace).plan(steps, context, signature);
  }

  private Reads.Read read(Planner.Plan plan, Context context) {
    Statement statement = plan.statement().get();
    // The rows of a view that lags would go on lagging in the cache.
    boolean mayLag =
        !statement.views().isEmpty()
            && (options.views() == Options.Views.STALE || context.traits().shared());
    return options.cache() && context.world().layers().isEmpty() && !mayLag
        ? workspace.store().reads().readCached(statement)
        : workspace.store().reads().read(statement);
  }

  /**
   * Whether a statement that has begun was right to rest on its keys, views and lineage. A commit
   * announces what it does to those before its rows can be seen.
   */
  private boolean stillHolds(Planner.Plan plan, Context context) {
    return workspace.store().worlds().stillHolds(context.world())
        && context.keys().equals(workspace.keys())
        && (options.views() == Options.Views.STALE
            || plan.segment().views().used().stream()
                .allMatch(used -> Shortcuts.of(workspace).whyStale(used.view()).isEmpty()));
  }

  private void count(Planner.Plan plan, Context context) {
    if (options.counted() && context.world().isPlain()) {
      Shortcuts.of(workspace).count(workspace.name(), plan.segment().views().routes());
    }
  }
}
