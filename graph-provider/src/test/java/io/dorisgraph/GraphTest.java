package io.dorisgraph;

import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.DorisServer;
import io.dorisgraph.standin.TestDatabase;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/**
 * The base of the engine suite. It gives each test an empty graph, on the engine that the run has
 * chosen.
 */
@Tag("engine")
public abstract class GraphTest {
  @TempDir protected Path folder;
  protected final Configuration settings = new BaseConfiguration();
  protected DorisGraph graph;
  protected GraphTraversalSource g;
  private TestDatabase database;

  /** Tests get SQL unless they ask for more, so that what they count does not depend on a race. */
  protected GraphTest() {
    settings.setProperty(
        DorisGraph.EXECUTOR, System.getProperty("dorisgraph.test.executor", "sql"));
  }

  @BeforeEach
  protected void createGraph() {
    database =
        DorisServer.chosen()
            .map(server -> server.newDatabase(Optional.ofNullable(writers()), this::setUp))
            .orElse(null);
    if (database == null) {
      settings.setProperty(DorisGraph.DATA, folder.resolve("data").toString());
      EmptyFolders.setUp(folder.resolve("data"), writers());
    } else {
      settings.setProperty(DorisGraph.URL, database.url());
    }
    openGraph();
  }

  @AfterEach
  protected void closeGraph() {
    if (graph != null) {
      graph.close();
    }
  }

  /** Who writes, or null for the engine's default. */
  protected Writers writers() {
    return null;
  }

  protected void openGraph() {
    graph = DorisGraph.open(settings);
    g = graph.traversal();
  }

  protected void reopen() {
    closeGraph();
    openGraph();
  }

  protected void commit(String script) {
    Oracle.answers(g, script);
    graph.tx().commit();
  }

  /** Runs plain SQL, as another program would. */
  protected void sql(String... statements) {
    if (database == null) {
      Stream.of(statements).forEach(store().tables().engine()::execute);
    } else {
      database.execute(statements);
    }
  }

  protected Store store() {
    return Database.of(graph).store();
  }

  protected long statementsOf(Runnable work) {
    long before = store().statementCount();
    work.run();
    return store().statementCount() - before;
  }

  /** Runs the work in a transaction of another thread, and commits it. */
  protected void elsewhere(Runnable work) {
    CompletableFuture.runAsync(
            () -> {
              work.run();
              graph.tx().commit();
            },
            task -> new Thread(task).start())
        .join();
  }

  private void setUp(TestDatabase empty) {
    Configuration plain = new MapConfiguration(Map.of(DorisGraph.URL, empty.url()));
    Setup.run(StoreSettings.of(plain), new TableOptions(2, 1, ""), writers());
  }
}
