package io.dorisgraph.internal.server.http;

import io.dorisgraph.internal.admin.Backups;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.request.Request;
import io.dorisgraph.internal.store.Store;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.util.Gremlin;
import org.jspecify.annotations.Nullable;

/** /health, /status, /metrics and /backup. */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome goes to the client.
public final class OperatorRoutes {
  private static final Duration PROBE_PATIENCE = Duration.ofSeconds(2);

  private final Dispatcher dispatcher;

  /** However often they ask, one probe at a time goes to the workers and the engines. */
  private CompletableFuture<Void> probe = CompletableFuture.completedFuture(null);

  public OperatorRoutes(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  void liveness(Exchange exchange) {
    exchange.send(HttpResponseStatus.OK, Exchange.JSON, "{\"live\":true}");
  }

  /** Anyone may ask, so the answer names no graph and no cause. */
  void readiness(Exchange exchange) {
    sendHealth(exchange, ready -> "{\"live\":true,\"ready\":" + ready + "}");
  }

  /** The same in Amazon Neptune's words, for graph-notebook. */
  void status(Exchange exchange) {
    sendHealth(
        exchange,
        ready ->
            """
            {"status":"%s","dbEngine":"DorisGraph","gremlin":{"version":"tinkerpop-%s"}}\
            """
                .formatted(ready ? "healthy" : "unhealthy", Gremlin.version()));
  }

  void metrics(Exchange exchange) {
    exchange.send(
        HttpResponseStatus.OK,
        "text/plain; version=0.0.4; charset=utf-8",
        dispatcher.meters().scrape());
  }

  /** The copy travels to the client, so no one chooses a path on the server. */
  void backup(HttpRequest request, @Nullable String user, Exchange exchange) {
    String source =
        new QueryStringDecoder(request.uri())
            .parameters()
            .getOrDefault("graph", List.of(Request.DEFAULT_SOURCE))
            .get(0);
    CompletableFuture.runAsync(
            () -> {
              dispatcher.caller(new Author(user, null), source).requireAdminEverywhere();
              send(Backups.take(dispatcher.store(source)), exchange);
            },
            dispatcher.blockingTasks())
        .exceptionally(
            failure -> {
              exchange.fail(Failure.of(failure));
              return null;
            });
  }

  private static void send(Path file, Exchange exchange) {
    try {
      exchange.stream(
          "application/octet-stream",
          Files.size(file),
          Files.newInputStream(file),
          () -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void sendHealth(Exchange exchange, Function<Boolean, String> body) {
    probe()
        .handle((done, failure) -> failure == null && !dispatcher.isStopping())
        .completeOnTimeout(false, PROBE_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(
            ready ->
                exchange.send(
                    ready ? HttpResponseStatus.OK : HttpResponseStatus.SERVICE_UNAVAILABLE,
                    Exchange.JSON,
                    body.apply(ready)));
  }

  private synchronized CompletableFuture<Void> probe() {
    if (probe.isDone()) {
      probe =
          CompletableFuture.allOf(
              dispatcher.whenWorkerIsFree(),
              CompletableFuture.runAsync(
                  () -> dispatcher.stores().forEach(Store::probe), dispatcher.blockingTasks()));
    }
    return probe;
  }
}
