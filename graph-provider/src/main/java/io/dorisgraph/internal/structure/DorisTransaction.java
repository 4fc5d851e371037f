package io.dorisgraph.internal.structure;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.Buffer;
import io.dorisgraph.internal.store.ChangeClock;
import io.dorisgraph.internal.store.Store;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.AbstractThreadLocalTransaction;
import org.jspecify.annotations.Nullable;

/**
 * A transaction for each thread. It holds no connection and no lock: it buffers its changes, and a
 * commit checks and writes them at once.
 */
final class DorisTransaction extends AbstractThreadLocalTransaction {
  /** The number of a transaction that is not open. */
  static final long NONE = 0;

  private record Open(long number, long lastCommit, Map<String, Buffer> buffers) {}

  private final Store store;
  private final AtomicLong numbers = new AtomicLong(NONE);

  @SuppressWarnings("ThreadLocalUsage") // Each graph has transactions of its own.
  private final ThreadLocal<Open> open = new ThreadLocal<>();

  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Forecast> forecast = ThreadLocal.withInitial(() -> Forecast.NONE);

  /** Weak, since a thread may end without ending its transaction. */
  private final Set<Open> allOpen = Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  DorisTransaction(Graph graph, Store store) {
    super(graph);
    this.store = store;
  }

  @Override
  public boolean isOpen() {
    return open.get() != null;
  }

  /** Whether any thread has written something that it has neither committed nor rolled back. */
  boolean hasUnfinishedWrites() {
    return allOpen.stream()
        .flatMap(each -> each.buffers().values().stream())
        .anyMatch(buffer -> buffer.writes() > 0);
  }

  /** Tells this thread's transaction from every other. */
  long number() {
    Open current = open.get();
    return current == null ? NONE : current.number();
  }

  Forecast forecast() {
    return forecast.get();
  }

  void setForecast(Forecast next) {
    forecast.set(next);
  }

  /** The changes to a world. This opens the transaction, unless it is set to be opened by hand. */
  Buffer buffer(String world) {
    readWrite();
    return requireNonNull(open.get()).buffers().computeIfAbsent(world, store::newBuffer);
  }

  /** Does some work in a transaction of its own, which it must not commit. */
  <R> R aside(Supplier<R> work) {
    Open own = open.get();
    Forecast expected = forecast.get();
    open.remove();
    doOpen();
    try {
      return work.get();
    } finally {
      doRollback();
      Optional.ofNullable(own).ifPresent(open::set);
      forecast.set(expected);
    }
  }

  /** What has been done to an element, if anything. This opens nothing. */
  @Nullable Change change(String world, Entity entity, String id) {
    Open current = open.get();
    Buffer buffer = current == null ? null : current.buffers().get(world);
    return buffer == null ? null : buffer.get(entity, id);
  }

  @Override
  protected void doOpen() {
    store.clock().startRequest(ChangeClock.Reuse.IF_CERTAIN);
    Open opened =
        new Open(numbers.incrementAndGet(), store.lastCommit(), new ConcurrentHashMap<>());
    open.set(opened);
    allOpen.add(opened);
  }

  /** A commit that fails ends the transaction too, so that the thread can start again. */
  @Override
  protected void doCommit() {
    try {
      Open current = requireNonNull(open.get());
      store.commit(current.buffers().values(), current.lastCommit());
    } finally {
      doRollback();
    }
  }

  @Override
  protected void doRollback() {
    Open current = open.get();
    open.remove();
    forecast.remove();
    if (current != null) {
      allOpen.remove(current);
      current.buffers().values().forEach(Buffer::close);
    }
  }
}
