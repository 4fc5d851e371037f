package io.dorisgraph.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.server.Databases;
import io.dorisgraph.server.ServerProcess;
import io.dorisgraph.testservers.Server;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Closes what a test has opened, and asks graphs in gremlin-lang. */
abstract class AdapterTest {
  static final Duration PATIENCE = Duration.ofSeconds(90);

  @TempDir Path folder;
  final Databases databases = new Databases();
  private final Deque<AutoCloseable> opened = new ArrayDeque<>(List.of(databases));

  @AfterEach
  void closeAll() throws Exception {
    while (!opened.isEmpty()) {
      opened.pop().close();
    }
  }

  <C extends AutoCloseable> C closing(C resource) {
    opened.push(resource);
    return resource;
  }

  DorisGraph open(Settings settings) {
    return closing(settings.open());
  }

  void close(AutoCloseable resource) throws Exception {
    opened.remove(resource);
    resource.close();
  }

  /** Runs a script in a transaction of its own. */
  @CanIgnoreReturnValue
  static List<Object> ask(DorisGraph graph, String script) {
    try {
      Object answer = GremlinQueryParser.parse(script, new GremlinAntlrToJava(graph.traversal()));
      List<Object> results =
          answer instanceof Traversal<?, ?> traversal
              ? new ArrayList<>(traversal.toList())
              : List.of();
      graph.tx().commit();
      return results;
    } finally {
      graph.tx().rollback();
    }
  }

  /** The one map that a service gives. */
  @CanIgnoreReturnValue
  @SuppressWarnings("unchecked")
  static Map<String, Object> one(DorisGraph graph, String script) {
    return (Map<String, Object>) Iterables.getOnlyElement(ask(graph, script));
  }

  static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(200))
        .pollInSameThread()
        .untilAsserted(assertion);
  }

  /** All that a source holds, with the types of its values. */
  static Set<Object> contents(DorisGraph graph, String source) {
    Set<Object> all =
        new HashSet<>(
            ask(
                graph,
                source
                    + ".V().project('id', 'label', 'properties').by(id).by(label).by(valueMap())"));
    all.addAll(ask(graph, source + ".E().elementMap()"));
    return all;
  }

  static Store store(DorisGraph graph) {
    return Database.of(graph).store();
  }

  /** Runs a command as a process, and gives what it has printed, with its exit status last. */
  String command(String... arguments) throws Exception {
    ProcessBuilder command =
        ServerProcess.command(folder, List.of(), arguments).redirectErrorStream(true);
    command.environment().put("DORISGRAPH_USER_PASSWORD", Server.PASSWORD);
    Process process = command.start();
    return new String(process.getInputStream().readAllBytes(), UTF_8) + "exit " + process.waitFor();
  }
}
