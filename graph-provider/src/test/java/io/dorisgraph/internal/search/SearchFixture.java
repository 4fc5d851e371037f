package io.dorisgraph.internal.search;

import io.dorisgraph.DorisSearch;
import io.dorisgraph.DorisServices;
import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;

/** A few reports, with short ways to search them. */
abstract class SearchFixture extends GraphTest {
  void report(String id, String body, Object... keyValues) {
    Vertex report = graph.addVertex(T.id, id, T.label, "report", "body", body);
    ElementHelper.attachProperties(report, keyValues);
    graph.tx().commit();
  }

  void indexText() {
    DorisServices.createTextIndex("words", "title", "body").on(g).iterate();
  }

  void indexVectors(int dim, String metric) {
    DorisServices.createVectorIndex("near", "v", dim).metric(metric).on(g).iterate();
  }

  List<String> found(DorisSearch search) {
    return ids(search.on(g));
  }

  static List<String> ids(GraphTraversal<?, Map<String, Object>> results) {
    return results.toList().stream()
        .map(hit -> ((Vertex) hit.get("element")).id().toString())
        .toList();
  }

  static List<Double> scores(GraphTraversal<?, Map<String, Object>> results) {
    return results.toList().stream().map(hit -> (Double) hit.get("score")).toList();
  }

  List<String> column(String sql) {
    Column value = new Column("value", SqlType.TEXT);
    return store().tables().engine().query(sql, List.of(value)).toList().stream()
        .map(row -> String.valueOf(row.get(value)))
        .toList();
  }

  static List<Float> randomVector(Random random, int dim) {
    return Stream.generate(() -> (float) random.nextGaussian()).limit(dim).toList();
  }
}
