package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import io.dorisgraph.DorisServices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * 64 clients read and write a graph of steady size, in which each person knows exactly one. It runs
 * only with a number of operations, such as {@code -Dsoak.operations=1000000}.
 */
@Tag("process")
@EnabledIfSystemProperty(named = "soak.operations", matches = "\\d+")
class SoakTest {
  private static final int CLIENTS = 64;
  private static final int PEOPLE = 2_000;
  private static final int SAMPLES = 4;

  private record Sample(long heapMegabytes, long threads, long clients, long engineConnections) {}

  @TempDir Path folder;
  private final LongAdder operations = new LongAdder();
  private final LongAdder conflicts = new LongAdder();
  private final LongAdder visits = new LongAdder();
  private final AtomicBoolean done = new AtomicBoolean();

  @Test
  void staysFlatAndFailsNothing() throws Exception {
    long total = Long.getLong("soak.operations");
    try (ServerProcess server =
        ServerProcess.start(
            folder, List.of("-Xmx256m", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=4"))) {
      Cluster cluster =
          server.connect(
              options -> options.minConnectionPoolSize(CLIENTS).maxConnectionPoolSize(CLIENTS));
      GraphTraversalSource g = Served.source(cluster);
      server.ask(
          "g.inject(1..%d).unfold().as('n').asString().as('i').addV('person').property(id, select('i')).property('rank', select('n')).property('score', 0).property('visits', 0).as('a').addE('knows').to('a').count()"
              .formatted(PEOPLE));
      DorisServices.createUniqueIndex("tag", "tag", "name").on(g).iterate();
      DorisServices.createView("two", "out('knows').out('knows')")
          .refreshOnCommit()
          .on(g)
          .iterate();
      Stopwatch watch = Stopwatch.createStarted();
      CompletableFuture<Void> clients =
          CompletableFuture.allOf(
              IntStream.range(0, CLIENTS)
                  .mapToObj(
                      client ->
                          CompletableFuture.runAsync(
                              () -> work(server, g, new Random(client)),
                              task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new));
      List<Sample> samples = new ArrayList<>();
      while (samples.size() < SAMPLES && !done.get()) {
        long due = total * (samples.size() + 1) / SAMPLES;
        await().forever().until(() -> operations.sum() >= due || done.get());
        samples.add(sample(server));
      }
      done.set(true);
      clients.join();
      System.out.printf(
          "%d operations and %d conflicts in %s: %s%n",
          operations.sum(), conflicts.sum(), watch, samples);

      assertThat(g.V().values("visits").sum().next().longValue())
          .isPositive()
          .isEqualTo(visits.sum());
      assertThat(g.V().hasLabel("person").groupCount().by(__.outE("knows").count()).next())
          .isEqualTo(Map.of(1L, (long) PEOPLE));
      assertThat(g.V().hasLabel("tag").values("name").toList())
          .isNotEmpty()
          .doesNotHaveDuplicates();

      // The caches fill at first, up to their bounds.
      Sample half = samples.get(SAMPLES / 2 - 1);
      Sample last = samples.get(SAMPLES - 1);
      assertThat(last.heapMegabytes()).isPositive().isLessThan(half.heapMegabytes() + 32);
      assertThat(last.threads()).isPositive().isLessThan(half.threads() + 10);
      assertThat(last.clients()).isBetween((long) CLIENTS, 3L * CLIENTS);
      assertThat(last.engineConnections()).isBetween(1L, 32L);
      await()
          .until(
              () ->
                  server.metric("dorisgraph_transactions_open")
                          + server.metric("dorisgraph_engine_connections_used")
                      == 0);
      assertThat(server.log().lines()).allMatch(line -> line.contains("Slow query"));
    }
  }

  private void work(Served server, GraphTraversalSource g, Random random) {
    try {
      while (!done.get()) {
        try {
          operate(server, g, random);
          operations.increment();
        } catch (RuntimeException e) {
          assertThat(e).hasStackTraceContaining("WRITE_CONFLICT");
          conflicts.increment();
        }
      }
    } finally {
      done.set(true);
    }
  }

  @SuppressWarnings("unchecked")
  private void operate(Served server, GraphTraversalSource g, Random random) {
    String id = String.valueOf(1 + random.nextInt(PEOPLE));
    String other = String.valueOf(1 + random.nextInt(PEOPLE));
    switch (random.nextInt(12)) {
      case 0 -> g.V(id).property("score", random.nextInt(100)).iterate();
      case 1 -> g.V(id).sideEffect(__.outE("knows").drop()).addE("knows").to(__.V(other)).iterate();
      case 2 ->
          g.mergeV(Map.of(T.label, "tag", "name", random.nextInt(500)))
              .option(Merge.onMatch, Map.of("by", id))
              .iterate();
      case 3 -> {
        Transaction transaction = g.tx();
        try {
          transaction
              .<GraphTraversalSource>begin()
              .V(id, other)
              .property("visits", __.union(__.values("visits"), __.constant(1)).sum())
              .iterate();
          transaction.commit();
          visits.add(2);
        } finally {
          if (transaction.isOpen()) {
            transaction.rollback();
          }
        }
      }
      case 4 ->
          assertThat(server.post("g.V('" + id + "').values('rank').asString()").body())
              .contains("[\"" + id + "\"]");
      case 5 -> {
        int rank = random.nextInt(PEOPLE);
        assertThat(
                g.V()
                    .hasLabel("person")
                    .has("score", P.lt(100))
                    .has("rank", P.gt(rank))
                    .out("knows")
                    .out("knows")
                    .count()
                    .next())
            .isEqualTo(PEOPLE - rank);
      }
      case 6 -> assertThat(g.V().hasLabel("person").limit(300).toSet()).hasSize(300);
      case 7 -> assertThat(g.V(id).out("knows").out("knows").values("score").toList()).hasSize(1);
      default ->
          assertThat(g.V(id).elementMap().next())
              .containsKey("score")
              .containsEntry("rank", Integer.valueOf(id));
    }
  }

  private static Sample sample(ServerProcess server) throws Exception {
    ServerProcess.run(ServerProcess.tool("jcmd"), String.valueOf(server.process.pid()), "GC.run");
    return new Sample(
        server.metric("jvm_memory_used_bytes{area=\"heap\",id=\"G1 Old") >> 20,
        server.metric("jvm_threads_live_threads"),
        server.metric("dorisgraph_connections"),
        server.metric("dorisgraph_engine_connections_open"));
  }
}
