package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/**
 * With its default strategies, its own string ids, its indexes, and its fastest way in: the
 * structure API.
 */
final class TinkerGraphs {
  private TinkerGraphs() {}

  static TinkerGraph load(Site site, Dataset dataset) throws IOException {
    TinkerGraph graph = TinkerGraph.open();
    CsvGraph csv = new CsvGraph(site.csv());
    csv.forEachVertex(
        vertex -> graph.addVertex(vertex.keyValues(T.id, vertex.id(), T.label, vertex.label())));
    csv.forEachEdge(
        edge ->
            graph
                .vertex(edge.from())
                .addEdge(edge.label(), graph.vertex(edge.to()), edge.keyValues(T.id, edge.id())));
    dataset.indexedKeys().forEach(key -> graph.createIndex(key, Vertex.class));
    return graph;
  }
}
