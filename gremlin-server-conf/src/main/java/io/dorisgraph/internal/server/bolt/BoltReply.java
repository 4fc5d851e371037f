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

  private final long room;
  private final long limit;
  private Records records;

  /** Takes how many bytes its connection may still hold, and how many in all. */
  BoltReply(long room, long limit) {
    this.room = room;
    this.limit = limit;
    this.records = new Records(room);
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
    records.add(batch, limit);
  }

  @Override
  public Runnable end(List<?> batch) {
    add(batch);
    return () -> outcome.complete(records);
  }

  @Override
  public boolean restart() {
    records.close();
    records = new Records(room);
    return true;
  }

  @Override
  public void fail(Failure failure) {
    records.close();
    outcome.completeExceptionally(failure.cause());
  }
}
