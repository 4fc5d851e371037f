package io.dorisgraph.internal.gremlin.write;

import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.JoinedLabels;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Finds, with a traversal, the vertices that a commit's unique keys could collide with. */
public record ValueFinder(Graph graph) implements VertexLookup {
  @Override
  public List<String> find(String world, String label, Map<String, List<Object>> values) {
    return Workspace.of(graph)
        .inWorld(world)
        .asCommitted(
            workspace ->
                JoinedLabels.including(label, workspace.joinedLabelsWith(values.keySet())).stream()
                    .flatMap(each -> search(workspace, each, values))
                    .toList());
  }

  private static Stream<String> search(
      Workspace workspace, String label, Map<String, List<Object>> values) {
    GraphTraversal<Vertex, Vertex> search =
        workspace.graph().traversal().with("cache", false).V().hasLabel(label);
    values.forEach((key, wanted) -> search.has(key, P.within(wanted)));
    return search.id().toList().stream().map(Object::toString);
  }
}
