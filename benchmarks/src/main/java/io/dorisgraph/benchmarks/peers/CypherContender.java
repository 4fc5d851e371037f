package io.dorisgraph.benchmarks.peers;

import com.google.common.collect.Iterables;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Draw;
import io.dorisgraph.benchmarks.graphs.Query;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A contender that is asked in Cypher, and answers in the shapes that Gremlin does. */
record CypherContender(CypherDatabase database, Dialect dialect) implements Contender {
  static CypherContender open(Peer peer, Site site) throws ReflectiveOperationException {
    return new CypherContender(
        Class.forName(CypherDatabase.class.getPackageName() + "." + peer.driver().orElseThrow())
            .asSubclass(CypherDatabase.class)
            .getDeclaredConstructor(Path.class)
            .newInstance(site.store(peer)),
        peer.dialect());
  }

  @Override
  public List<?> run(Workload workload, Draw draw) {
    Query.Cypher query = (Query.Cypher) workload.query(dialect);
    List<Map<String, Object>> rows =
        database.execute(query.text(), draw.values(), workload.kind() == Workload.Kind.WRITE);
    if (query.grouped()) {
      return List.of(
          rows.stream()
              .collect(
                  Collectors.toMap(
                      row -> Iterables.get(row.values(), 0),
                      row -> Iterables.get(row.values(), 1))));
    }
    return rows.stream()
        .map(row -> row.size() == 1 ? Iterables.getOnlyElement(row.values()) : row)
        .toList();
  }

  @Override
  public void prepare(Workload workload, Draw draw) {
    database.prepare(((Query.Cypher) workload.query(dialect)).text(), draw.values());
  }

  @Override
  public void close() throws IOException {
    database.close();
  }
}
