package io.dorisgraph.doris;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.sql.Cluster;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.structure.T;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What the tests of connections to the stand-in share. */
final class Clusters {
  /** Enough rows for a commit to need Stream Load. */
  static final int LOAD_ROWS = 1_001;

  /** Work on a thread of its own, which a test can interrupt. */
  record Worker(Thread thread, CompletableFuture<Void> outcome) {
    static Worker start(Runnable work) {
      CompletableFuture<Void> outcome = new CompletableFuture<>();
      Thread thread =
          new Thread(
              () -> {
                try {
                  work.run();
                  outcome.complete(null);
                } catch (RuntimeException | Error e) {
                  outcome.completeExceptionally(e);
                }
              });
      thread.start();
      return new Worker(thread, outcome);
    }

    /** Interrupts it, and gives what it has failed with. */
    Throwable cancel() {
      thread.interrupt();
      soon().until(outcome::isDone);
      return outcome.handle((nothing, failure) -> failure).join();
    }
  }

  private Clusters() {}

  /** Without the graph index, which would answer in the place of the SQL that is being tested. */
  static Configuration settings(String url) {
    return new MapConfiguration(Map.of(DorisGraph.EXECUTOR, "sql", DorisGraph.URL, url));
  }

  static void initialize(String url) {
    initialize(url, null);
  }

  /** Takes who writes, or null for the default. */
  static void initialize(String url, Writers writers) {
    Setup.run(StoreSettings.of(settings(url)), TableOptions.DEFAULT, writers);
  }

  /**
   * Runs the action just before the first statement in which the pattern is found.
   *
   * @return whether that has happened yet
   */
  @CanIgnoreReturnValue
  static AtomicBoolean once(Cluster cluster, String pattern, Runnable action) {
    Predicate<String> isDue = Pattern.compile(pattern).asPredicate();
    AtomicBoolean happened = new AtomicBoolean();
    cluster.listener =
        sql -> {
          if (isDue.test(sql) && !happened.getAndSet(true)) {
            action.run();
          }
        };
    return happened;
  }

  static Engine engine(DorisGraph graph) {
    return Database.of(graph).store().tables().engine();
  }

  static void commit(DorisGraph graph, String prefix, int vertices) {
    IntStream.range(0, vertices).forEach(i -> graph.addVertex(T.id, prefix + i));
    graph.tx().commit();
  }

  static ConditionFactory soon() {
    return Awaitility.await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(20));
  }
}
