package io.dorisgraph.internal.server.bolt;

import io.dorisgraph.internal.cypher.host.CypherResult;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.request.Reply;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Collects the records of one request. Nothing is sent before its writes are committed, so it can
 * be run again.
 */
final class BoltReply implements Reply {
  final CompletableFuture<Records> outcome = new CompletableFuture<>();

  private final long waiting;
  private final long limit;
  private Records records;

  /** Takes how many bytes its connection holds already, and how many it may. */
  BoltReply(long waiting, long limit) {
    this.waiting = waiting;
    this.limit = limit;
    this.records = new Records(waiting, limit);
  }

  @Override
  public boolean addAll(Iterator<?> results) {
    if (results instanceof CypherResult result) {
      records.describe(result);
    }
    return false;
  }

  @Override
  public void add(List<?> batch) {
    records.add(batch);
  }

  @Override
  public Runnable end(List<?> batch) {
    add(batch);
    return () -> outcome.complete(records);
  }

  @Override
  public boolean restart() {
    records.close();
    records = new Records(waiting, limit);
    return true;
  }

  @Override
  public void fail(Failure failure) {
    records.close();
    outcome.completeExceptionally(failure.cause());
  }
}
