package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.value.Texts;
import java.util.Iterator;
import java.util.function.Function;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One world of a database, as a TinkerPop graph that works for one caller. */
public class WorldGraph implements Graph {
  private static final Logger LOG = LoggerFactory.getLogger(WorldGraph.class);

  final Workspace workspace;
  private final Database database;

  /** A graph that is being opened, which works for the context's caller. */
  protected WorldGraph(
      Database database, QueryContext context, Function<Graph, VertexLookup> lookups) {
    this.database = database;
    this.workspace =
        new Workspace(
            this,
            database,
            new DorisTransaction(this, database.store(), lookups.apply(this)),
            context);
  }

  /** Another graph object for the same workspace. */
  protected WorldGraph(Workspace workspace) {
    this.database = workspace.database;
    this.workspace = workspace;
  }

  WorldGraph(Function<WorldGraph, Workspace> maker) {
    this.workspace = maker.apply(this);
    this.database = workspace.database;
  }

  @Override
  public Vertex addVertex(Object... keyValues) {
    ElementHelper.legalPropertyKeyValueArray(keyValues);
    String label = ElementHelper.getLabelValue(keyValues).orElse(Vertex.DEFAULT_LABEL);
    String id = workspace.newId(Entity.VERTEX, keyValues);
    VertexRow row =
        new VertexRow(
            id,
            Texts.checkName("label", label),
            Arguments.vertexAttributes(keyValues),
            ElementRow.UNCOMMITTED);
    workspace.replace(null, row);
    return new DorisVertex(workspace, id, label, new PrefetchBatch());
  }

  @Override
  public Iterator<Vertex> vertices(Object... ids) {
    workspace.transaction().startRequest(ChangeClock.Reuse.IF_CERTAIN);
    return workspace.elements(Vertex.class, ids);
  }

  @Override
  public Iterator<Edge> edges(Object... ids) {
    workspace.transaction().startRequest(ChangeClock.Reuse.IF_CERTAIN);
    return workspace.elements(Edge.class, ids);
  }

  @Override
  public GraphTraversalSource traversal() {
    return new DorisTraversalSource(this);
  }

  @Override
  public Transaction tx() {
    return workspace.transaction().belongsTo(this)
        ? workspace.transaction()
        : new BoundTransaction(this, null);
  }

  @Override
  public Graph.Variables variables() {
    workspace.checkIsNamed();
    return new DorisVariables(database.store().variables(workspace.name()));
  }

  @Override
  public Configuration configuration() {
    return database.configuration();
  }

  @Override
  public Features features() {
    return database.features();
  }

  @Override
  public ServiceRegistry getServiceRegistry() {
    return database.services();
  }

  @Override
  public <C extends GraphComputer> C compute(Class<C> computerClass) {
    throw Graph.Exceptions.graphComputerNotSupported();
  }

  @Override
  public GraphComputer compute() {
    throw Graph.Exceptions.graphComputerNotSupported();
  }

  /** Closes this thread's transaction, then the database. Other uncommitted changes are dropped. */
  @Override
  public void close() {
    try {
      tx().close();
      if (workspace.transaction().hasUnfinishedWrites()) {
        LOG.warn(
            "The graph was closed with changes that were never committed; they were not saved");
      }
    } finally {
      database.search().close();
      database.scheduler().close();
      database.store().close();
    }
  }

  @Override
  public String toString() {
    return StringFactory.graphString(this, "world:" + workspace.name());
  }
}
