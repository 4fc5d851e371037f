package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.graph.IndexedGraph;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.planner.CypherQuery;
import io.dorisgraph.internal.cypher.planner.Outline;
import io.dorisgraph.internal.cypher.runtime.Run;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.graphindex.GraphIndex;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.gremlin.PlanReader;
import io.dorisgraph.internal.gremlin.Strategies;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.IndexAccess;
import io.dorisgraph.internal.structure.IndexedWorld;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** The Cypher of one database, with its compiled queries. */
public final class Cypher {
  private static final int BYTES_PER_CHARACTER = 400;

  /**
   * A query on the graph index gives no row before it has all, so a larger result streams from SQL.
   */
  private static final int MAX_HELD_ROWS = 250_000;

  private final Database database;
  private final Supplier<Map<String, Procedure>> procedures;
  private final KnownStatistics statistics = new KnownStatistics();
  private final Cache<String, CypherQuery> queries;

  /** Takes what gives the procedures, once all services have been registered. */
  public Cypher(Database database, Supplier<List<Procedure>> procedures) {
    this.database = database;
    this.procedures =
        Suppliers.memoize(
            () -> Maps.uniqueIndex(procedures.get(), each -> Ascii.toLowerCase(each.name())));
    this.queries =
        Caffeine.newBuilder()
            .maximumWeight(database.store().resources().memory().cypherBytes())
            .<String, CypherQuery>weigher(
                (text, query) -> Ints.saturatedCast((long) BYTES_PER_CHARACTER * text.length()))
            .executor(Runnable::run)
            .build();
  }

  /** Refuses a query that is wrong, whatever the graph holds. */
  public CypherQuery compile(String text) {
    CypherQuery known = queries.getIfPresent(text);
    if (known != null) {
      return known;
    }
    CypherQuery query = CypherResult.guarded(() -> CypherQuery.compile(text, procedures.get()));
    queries.put(text, query);
    return query;
  }

  /**
   * Runs in the source's world and with its options. All writes are done before this returns, and
   * are the transaction's to commit. If it fails among them, the transaction can only be rolled
   * back.
   */
  public CypherResult run(GraphTraversalSource g, String text, Map<?, ?> given) {
    CypherQuery query = compile(text);
    return CypherResult.guarded(
        () -> {
          Options options = Options.of(g.getStrategies());
          Workspace workspace = admit(g, options, query);
          Map<String, @Nullable Object> parameters = query.parameters(given);
          IndexAccess index = IndexAccess.of(workspace, options.executor(), options.cache());
          Choice choice = choose(query, options, index);
          while (choice.reason().isInMemory()) {
            try {
              return onIndex(query, parameters, index);
            } catch (Retreat retreat) {
              choice = afterRetreat(query, options, index, retreat);
            }
          }
          database.executor().note(choice);
          StoredGraph graph =
              new StoredGraph(
                  g, workspace, new PlanReader(database, workspace, options, choice), statistics);
          return workspace.transaction().atomically(() -> inSql(query, parameters, graph));
        });
  }

  /**
   * Says how it would run, without running it. But for the executor, that describes its form in
   * SQL.
   */
  public Explanation explain(
      GraphTraversalSource g, String text, Map<?, ?> given, GraphDialect dialect) {
    CypherQuery query = compile(text);
    return CypherResult.guarded(
        () -> {
          Options options = Options.of(g.getStrategies());
          Workspace workspace = options.applyTo(Workspace.of(g.getGraph()));
          options.admit(workspace, false, query.callsProcedures() && !query.readsGraph());
          Choice choice =
              choose(
                  query, options, IndexAccess.of(workspace, options.executor(), options.cache()));
          PlanReader reader = new PlanReader(database, workspace, options, choice);
          try (Run run =
              query.newRun(
                  new StoredGraph(g, workspace, reader, statistics), query.parameters(given))) {
            Outline outline = query.outline(run);
            return reader.explain(outline.plans(), outline.others(), dialect);
          }
        });
  }

  private static Workspace admit(GraphTraversalSource g, Options options, CypherQuery query) {
    if (!Strategies.changeNoAnswer(g.getStrategies())) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "Cypher cannot apply a traversal's strategies; take them off, or use Gremlin");
    } else if (query.writes()
        && g.getStrategies().getStrategy(ReadOnlyStrategy.class).isPresent()) {
      throw new DorisGraphException(
          ErrorCode.READ_ONLY, "this query writes, and its request may only read");
    }
    Workspace workspace = options.applyTo(Workspace.of(g.getGraph()));
    options.admit(workspace, query.writes(), query.callsProcedures() && !query.readsGraph());
    return workspace;
  }

  private static Choice choose(CypherQuery query, Options options, IndexAccess index) {
    if (query.writes() || query.callsProcedures()) {
      return new Choice(
          Choice.Reason.NOT_SERVED, query.writes() ? "it writes" : "it calls a procedure");
    } else if (!options.pushdown()) {
      return new Choice(Choice.Reason.OPTION, "the option 'pushdown' is false");
    } else if (!query.readsGraph()) {
      return new Choice(Choice.Reason.NOT_SERVED, "it reads no graph");
    }
    return index
        .obstacle()
        .orElseGet(
            () ->
                index.isReady(query.needs())
                    ? new Choice(Choice.Reason.COVERED, "the graph index holds all that it reads")
                    : index.request(query.needs()));
  }

  private static Choice afterRetreat(
      CypherQuery query, Options options, IndexAccess index, Retreat retreat) {
    IndexPart missing = retreat.missing().orElse(null);
    if (missing == null) {
      return new Choice(Choice.Reason.COST, requireNonNull(retreat.getMessage()));
    } else if (query.needs().contains(missing)) {
      return index.request(query.needs());
    }
    query.need(missing);
    return choose(query, options, index);
  }

  private CypherResult onIndex(
      CypherQuery query, Map<String, @Nullable Object> parameters, IndexAccess index) {
    GraphIndex.Current current = index.current(query.needs());
    if (current == null) {
      throw new Retreat(IndexPart.VERTICES);
    }
    IndexedWorld world = IndexedWorld.of(index.workspace(), current);
    if (world == null) {
      throw new Retreat(
          "the transaction's changes are too many, or a commit may have touched the same elements");
    }
    Snapshot snapshot = world.snapshot();
    try (Run run =
        query.newRun(
            new IndexedGraph(
                snapshot, statistics.ofIndex(snapshot, index.workspace()), database.executor()),
            parameters)) {
      List<List<@Nullable Object>> rows =
          CypherResult.read(
              query.open(run),
              run,
              element -> (Element) requireNonNull(world.export(IndexedGraph.reference(element))),
              MAX_HELD_ROWS + 1);
      if (rows.size() > MAX_HELD_ROWS) {
        throw new Retreat("it has too many results to hold");
      }
      database.executor().note(new Choice(Choice.Reason.COVERED, ""));
      return new CypherResult(
          query, query.columns(), Cursor.of(rows.iterator()), Map.of(), () -> {});
    }
  }

  private static CypherResult inSql(
      CypherQuery query, Map<String, @Nullable Object> parameters, StoredGraph graph) {
    Run run = query.newRun(graph, parameters);
    Cursor<List<@Nullable Object>> rows = query.open(run);
    if (!query.writes() && !query.isSpread()) {
      return new CypherResult(
          query, query.columns(), CypherResult.exported(rows, graph::export), Map.of(), run::close);
    }
    try (run) {
      List<List<@Nullable Object>> all =
          CypherResult.read(rows, run, graph::export, Integer.MAX_VALUE);
      graph.writer().finish();
      return query.isSpread()
          ? CypherResult.spread(query, all)
          : new CypherResult(
              query, query.columns(), Cursor.of(all.iterator()), run.changes.counts(), () -> {});
    }
  }
}
