package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DorisGraph, asked in Cypher. */
record DorisCypher(DorisGraph graph) implements CypherDatabase {
  @Override
  public void load(CsvGraph csv, Dataset dataset) {
    throw new UnsupportedOperationException("it reads the store that DorisGraph has loaded");
  }

  /** It waits until the parts of the index that it needs are built. */
  @Override
  public void prepare(String statement, Map<String, Object> parameters) {
    DorisServices.cypher(statement, parameters)
        .on(DorisGraphs.inMemory(graph.traversal()))
        .iterate();
    graph.tx().rollback();
  }

  @Override
  public List<Map<String, @Nullable Object>> execute(
      String statement, Map<String, Object> parameters, boolean writes) {
    try {
      List<Map<String, @Nullable Object>> rows = graph.cypher(statement, parameters);
      graph.tx().commit();
      return rows;
    } finally {
      graph.tx().close();
    }
  }

  @Override
  public void close() {
    graph.close();
  }
}
