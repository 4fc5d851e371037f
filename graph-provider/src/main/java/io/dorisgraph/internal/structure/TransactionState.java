package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.store.transaction.TransactionStart;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The buffered changes of an open transaction. A server parks it between requests, and resumes it
 * on any thread.
 */
public final class TransactionState implements AutoCloseable {
  /** Tells it from every other. */
  final long number;

  final TransactionStart start;

  /** When it began, by the store's clock. */
  final long moment;

  final Map<WorldAt, Buffer> buffers = new ConcurrentHashMap<>();

  /** The graph index with its changes, as its latest read has needed it. */
  @Nullable Overlay overlay;

  /** What the traversal that is writing has given as its trace id. */
  @Nullable String traceId;

  /** Who last used it. The commit checks this caller's roles. */
  Caller caller = Caller.NOBODY;

  /** Whether a query has failed after it had written, and so left half of its changes. */
  boolean hasFailed;

  /** What its latest writing traversal is expected to look up. */
  ExpectedKeys expectedKeys = ExpectedKeys.NONE;

  TransactionState(long number, long moment, TransactionStart start) {
    this.moment = moment;
    this.number = number;
    this.start = start;
  }

  /** Counts up with each write. */
  public long writes() {
    return buffers.values().stream().mapToLong(Buffer::writes).sum();
  }

  public List<String> writtenWorlds() {
    return buffers.entrySet().stream()
        .filter(entry -> entry.getValue().writes() > 0)
        .map(entry -> entry.getKey().name())
        .toList();
  }

  /** Drops its changes. */
  @Override
  public void close() {
    buffers.values().forEach(Buffer::close);
  }
}
