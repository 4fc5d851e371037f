package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * An embedded database that is asked in Cypher. Each vertex has its id in {@link Source#ID_KEY}.
 *
 * <p>The build has none of their libraries. So the implementations lie among the resources, and a
 * run compiles each against its peer's class path. A constructor takes the database's folder.
 */
interface CypherDatabase extends Closeable {
  /** Fills an empty database, and indexes the ids and the dataset's indexed keys. */
  void load(CsvGraph csv, Dataset dataset) throws IOException;

  /** Plans a read, or builds what it needs in memory, without running it. */
  void prepare(String statement, Map<String, Object> parameters);

  /** Runs and commits one statement. Each row keeps the order of the columns. */
  List<Map<String, Object>> execute(
      String statement, Map<String, Object> parameters, boolean writes);
}
