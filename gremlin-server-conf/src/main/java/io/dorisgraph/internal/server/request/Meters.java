package io.dorisgraph.internal.server.request;

import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.store.Store;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What /metrics reports. No label holds anything that a client has sent. */
public final class Meters {
  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 25, 100, 250, 1_000, 5_000, 30_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  Meters(Map<String, ServedGraph> graphs, Set<Job> jobs, Sessions sessions) {
    Stream.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    gauge("queries.running", () -> jobs.stream().filter(job -> !job.query.isWaiting()).count());
    gauge("queries.waiting", () -> jobs.stream().filter(job -> job.query.isWaiting()).count());
    gauge("transactions.open", sessions::openTransactions);
    graphs.forEach(
        (name, graph) -> {
          Store store = graph.store();
          gauge(
              "engine.connections.used", store.tables().engine()::connectionsInUse, "graph", name);
          gauge("engine.connections.open", store.tables().engine()::connectionsOpen, "graph", name);
          FunctionCounter.builder("dorisgraph.statements", store, Store::statementCount)
              .tag("graph", name)
              .register(registry);
          gauge("index.bytes", () -> graph.graphIndex().statistics().bytes(), "graph", name);
          for (Choice.Reason reason : Choice.Reason.values()) {
            FunctionCounter.builder(
                    "dorisgraph.traversals", graph.executor(), executor -> executor.count(reason))
                .tags("graph", name, "executor", reason.executor(), "reason", reason.toString())
                .register(registry);
          }
          FunctionCounter.builder("dorisgraph.commits", store, Store::lastCommit)
              .tag("graph", name)
              .register(registry);
        });
  }

  /** Adds a figure that is read at each scrape. Tags are pairs of a name and a value. */
  public void gauge(String name, Supplier<Number> value, String... tags) {
    Gauge.builder("dorisgraph." + name, value).tags(tags).register(registry);
  }

  /** In Prometheus's text format. */
  public String scrape() {
    return registry.scrape();
  }

  void count(Job job, Optional<Failure> failure) {
    Timer.builder("dorisgraph.requests")
        .tags("graph", job.request.source().graph(), "outcome", Failure.outcome(failure))
        .serviceLevelObjectives(BUCKETS)
        .register(registry)
        .record(job.query.age());
  }

  /** For a request that has not been admitted. */
  void countRefusal(Failure failure) {
    registry
        .counter("dorisgraph.refusals", "outcome", Failure.outcome(Optional.of(failure)))
        .increment();
  }
}
