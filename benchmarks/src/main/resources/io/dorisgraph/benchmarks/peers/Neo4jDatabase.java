package io.dorisgraph.benchmarks.peers;

import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** Neo4j Community, embedded. It keeps the plan of each statement, so values are parameters. */
final class Neo4jDatabase implements CypherDatabase {
  private static final long PAGE_CACHE = 2L << 30;
  private static final int BATCH = 50_000;

  private final DatabaseManagementService service;
  private final GraphDatabaseService database;

  Neo4jDatabase(Path folder) {
    service =
        new DatabaseManagementServiceBuilder(folder)
            .setConfig(GraphDatabaseSettings.udc_enabled, false)
            .setConfig(GraphDatabaseSettings.pagecache_memory, PAGE_CACHE)
            .setConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
            .build();
    database = service.database(GraphDatabaseSettings.DEFAULT_DATABASE_NAME);
  }

  @Override
  public void load(CsvGraph csv, Dataset dataset) throws IOException {
    try (Batches batches = new Batches(dataset.supertypes())) {
      csv.forEachVertex(batches::addVertex);
      csv.forEachEdge(batches::addEdge);
    }
    for (CsvGraph.Table table : csv.vertexTables()) {
      database.executeTransactionally(
          "CREATE CONSTRAINT IF NOT EXISTS FOR (v:%s) REQUIRE v.%s IS UNIQUE"
              .formatted(
                  dataset.supertypes().getOrDefault(table.label(), table.label()), Source.ID_KEY));
      for (String key : table.types().keySet()) {
        if (dataset.indexedKeys().contains(key)) {
          database.executeTransactionally(
              "CREATE INDEX IF NOT EXISTS FOR (v:%s) ON (v.%s)"
                  .formatted(dataset.supertypes().getOrDefault(table.label(), table.label()), key));
        }
      }
    }
    try (Transaction transaction = database.beginTx()) {
      transaction.schema().awaitIndexesOnline(1, TimeUnit.HOURS);
    }
    // The planner's statistics.
    database.executeTransactionally("CALL db.prepareForReplanning()");
  }

  @Override
  public void prepare(String statement, Map<String, Object> parameters) {
    database.executeTransactionally("EXPLAIN " + statement, parameters);
  }

  @Override
  public List<Map<String, Object>> execute(
      String statement, Map<String, Object> parameters, boolean writes) {
    return database.executeTransactionally(
        statement,
        parameters,
        result -> {
          List<Map<String, Object>> rows = new ArrayList<>();
          while (result.hasNext()) {
            Map<String, Object> unordered = result.next();
            Map<String, Object> row = new LinkedHashMap<>();
            result.columns().forEach(name -> row.put(name, unordered.get(name)));
            rows.add(row);
          }
          return rows;
        });
  }

  @Override
  public void close() {
    service.shutdown();
  }

  /** Writes through the core API, and commits now and then. */
  private final class Batches implements AutoCloseable {
    private final Map<String, String> supertypes;
    private final Map<String, String> ids = new HashMap<>();
    private Transaction transaction = database.beginTx();
    private int writes;

    Batches(Map<String, String> supertypes) {
      this.supertypes = supertypes;
    }

    void addVertex(CsvGraph.Item vertex) {
      Node node = next().createNode(Label.label(vertex.label()));
      if (supertypes.containsKey(vertex.label())) {
        node.addLabel(Label.label(supertypes.get(vertex.label())));
      }
      node.setProperty(Source.ID_KEY, vertex.id());
      vertex.properties().forEach(node::setProperty);
      ids.put(vertex.id(), node.getElementId());
    }

    void addEdge(CsvGraph.Item edge) {
      Relationship relationship =
          next()
              .getNodeByElementId(ids.get(edge.from()))
              .createRelationshipTo(
                  transaction.getNodeByElementId(ids.get(edge.to())),
                  RelationshipType.withName(edge.label()));
      edge.properties().forEach(relationship::setProperty);
    }

    @Override
    public void close() {
      transaction.commit();
    }

    private Transaction next() {
      if (++writes % BATCH == 0) {
        transaction.commit();
        transaction = database.beginTx();
      }
      return transaction;
    }
  }
}
