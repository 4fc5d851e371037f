package io.dorisgraph.internal.gremlin;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.lowering.builder.Boundary;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.PlanPrinter;
import io.dorisgraph.internal.planner.NotInSqlException;
import io.dorisgraph.internal.planner.PlannedQuery;
import io.dorisgraph.internal.source.GraphSource;
import io.dorisgraph.internal.sql.connection.AssumptionFailed;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversal;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Runs in SQL a graph plan that no traversal stands behind. */
public final class PlanReader {
  /** A result, and how many equal ones it stands for. */
  public record Row(@Nullable Object object, long bulk) {}

  /** The results of one statement. */
  public interface Rows extends CloseableIterator<Row> {}

  private final FragmentContext backend;
  private final Workspace workspace;
  private final Options options;

  /** Takes why the graph index is not used. */
  public PlanReader(Database database, Workspace workspace, Options options, Choice choice) {
    this.backend =
        new FragmentContext(
            database.store(), database.planner(), database.viewTracker(), choice, false);
    this.workspace = workspace;
    this.options = options;
  }

  public GraphSource source() {
    return GraphSource.of(
        backend.store(),
        workspace.buffer().world(),
        workspace.keys(),
        backend.store().traits(backend.store().dialect()));
  }

  /** Empty if SQL cannot do all of it. */
  public Optional<Rows> start(GraphQuery query) {
    try {
      return Optional.ofNullable(
              options.pushdown()
                  ? fragment(query).start(new DefaultTraversal<>(workspace.graph()), List.of())
                  : null)
          .map(PlanReader::rows);
    } catch (NotInSqlException | AssumptionFailed declined) {
      return Optional.empty();
    }
  }

  /** Takes some plans, and what else their query does, each with the reason. */
  public Explanation explain(
      List<GraphQuery> queries, Map<String, String> others, GraphDialect dialect) {
    List<PlannedQuery> planned = new ArrayList<>();
    List<Explanation.Fallback> fallbacks = new ArrayList<>();
    for (GraphQuery query : queries) {
      try {
        planned.add(fragment(query).planSample(dialect));
      } catch (NotInSqlException declined) {
        fallbacks.add(
            new Explanation.Fallback(PlanPrinter.print(query), declined.reason().reason(), ""));
      }
    }
    others.forEach((step, reason) -> fallbacks.add(new Explanation.Fallback(step, reason, step)));
    return new Explanation(
        backend.choice(),
        planned.stream()
            .map(each -> workspace.redact(each.statement().get().sql(), dialect))
            .toList(),
        planned.stream().map(each -> PlanPrinter.print(each.query())).toList(),
        List.of(),
        queries.stream()
            .flatMap(query -> fragment(query).seek().stream())
            .map(seek -> seek.index().name())
            .toList(),
        fallbacks,
        Explanation.viewsRead(planned),
        Explanation.viewsPassedOver(workspace, planned));
  }

  private Fragment fragment(GraphQuery query) {
    return new Fragment(
        backend,
        workspace,
        options,
        query,
        List.of(),
        Boundary.NONE,
        new AtomicReference<>(),
        new Explanation.Cause("it ends here"));
  }

  private static Rows rows(Results results) {
    return new Rows() {
      @Override
      public boolean hasNext() {
        return results.hasNext();
      }

      @Override
      public Row next() {
        Results.Result result = requireNonNull(results.next());
        return new Row(result.object(), result.bulk());
      }

      @Override
      public void close() {
        results.close();
      }
    };
  }
}
