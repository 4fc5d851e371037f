package io.dorisgraph.internal.server.request;

import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.control.RunningQueries;
import io.dorisgraph.internal.executor.MemoryExecutor;
import io.dorisgraph.internal.graphindex.GraphIndex;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import org.apache.tinkerpop.gremlin.structure.Graph;

/**
 * A graph as the server holds it.
 *
 * @param workspace has no rights. Each request derives one with its own context.
 */
record ServedGraph(
    Workspace workspace,
    Store store,
    GraphIndex graphIndex,
    MemoryExecutor executor,
    RunningQueries queries,
    SessionMarks marks) {
  static ServedGraph of(Graph graph) {
    Database database = Database.of(graph);
    return new ServedGraph(
        Workspace.of(graph).with(QueryContext.NONE),
        database.store(),
        database.graphIndex(),
        database.executor(),
        database.queries(),
        new SessionMarks(database.store()));
  }
}
