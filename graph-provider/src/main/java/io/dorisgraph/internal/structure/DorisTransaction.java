package io.dorisgraph.internal.structure;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import com.google.common.collect.Maps;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.AbstractThreadLocalTransaction;
import org.jspecify.annotations.Nullable;

/**
 * A transaction for each thread. It holds no connection and no lock: it buffers its changes, and a
 * commit checks and writes them at once.
 */
public final class DorisTransaction extends AbstractThreadLocalTransaction {
  /** The number of a transaction that is not open. */
  static final long NONE = 0;

  /** What a thread has of this graph. */
  private static final class Slot {
    @Nullable TransactionState open;

    /** Outlives the transaction, since elements can still be read after it has ended. */
    ChangeClock.Request request;

    Slot(ChangeClock.Request request) {
      this.request = request;
    }
  }

  private final Graph graph;
  private final Store store;
  private final VertexLookup lookup;
  private final long foreignWorldsAtStart = SourceStrategies.foreignWorlds();
  private final AtomicLong numbers = new AtomicLong(NONE);

  @SuppressWarnings("ThreadLocalUsage") // Each graph has transactions of its own.
  private final ThreadLocal<Slot> slot;

  /** Weak, since a thread may end without ending its transaction. */
  private final Set<TransactionState> allOpen =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  DorisTransaction(Graph graph, Store store, VertexLookup lookup) {
    super(graph);
    this.graph = graph;
    this.store = store;
    this.lookup = lookup;
    this.slot =
        ThreadLocal.withInitial(
            () -> new Slot(store.clock().newRequest(ChangeClock.Reuse.IF_CERTAIN)));
  }

  @Override
  public <S extends TraversalSource> S begin(Class<S> type) {
    return new BoundTransaction(graph, null).begin(type);
  }

  /**
   * TinkerPop's own traversal source asks for {@code graph.tx()} without saying which source it is.
   * So once one of those has named a world, the graph's own world may be the wrong one.
   */
  void checkNoWorldIsLost() {
    if (SourceStrategies.foreignWorlds() != foreignWorldsAtStart) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "begin() cannot tell which world is meant, since a source that was not made by graph.traversal() has named one; begin from graph.traversal(), as in graph.traversal().with('world', name).tx().begin()");
    }
  }

  boolean belongsTo(Graph other) {
    return graph == other;
  }

  @Override
  public boolean isOpen() {
    return slot.get().open != null;
  }

  /** This thread's transaction, if one is open. */
  public Optional<TransactionState> state() {
    return Optional.ofNullable(slot.get().open);
  }

  /** Takes the transaction off this thread, without ending it. */
  public Optional<TransactionState> park() {
    Optional<TransactionState> parked = state();
    slot.get().open = null;
    parked.ifPresent(allOpen::remove);
    return parked;
  }

  public void resume(TransactionState state) {
    slot.get().open = state;
    allOpen.add(state);
  }

  /**
   * Readies a transaction that may write. What other processes have committed so far must count as
   * before it, or it would lose to them.
   */
  public void prepareToWrite() {
    if (!isOpen()) {
      store.catchUp();
    }
  }

  /** Replaces a transaction that has not written, so that all commits so far count as before it. */
  public void beginAnew() {
    doRollback();
    doOpen();
  }

  /**
   * Runs work whose writes must all be committed, or none. If it fails halfway, so will the commit.
   */
  public <R> R atomically(Supplier<R> work) {
    TransactionState current = opened();
    long writes = current.writes();
    boolean isDone = false;
    try {
      R result = work.get();
      isDone = true;
      return result;
    } finally {
      // A merge or a revert among the work begins a new transaction.
      TransactionState now = slot.get().open;
      if (!isDone && now != null && now.writes() > (now == current ? writes : 0)) {
        now.hasFailed = true;
      }
    }
  }

  /** Whether any thread has written something that it has neither committed nor rolled back. */
  boolean hasUnfinishedWrites() {
    return allOpen.stream().anyMatch(state -> state.writes() > 0);
  }

  /** Tells this thread's transaction from every other. */
  long number() {
    TransactionState current = slot.get().open;
    return current == null ? NONE : current.number;
  }

  ExpectedKeys expectedKeys() {
    TransactionState current = slot.get().open;
    return current == null ? ExpectedKeys.NONE : current.expectedKeys;
  }

  /** Says how far this thread's reads may reuse the caches, until its next request. */
  public void startRequest(ChangeClock.Reuse reuse) {
    resumeRequest(store.clock().newRequest(reuse));
  }

  public ChangeClock.Request request() {
    return slot.get().request;
  }

  /** Returns to a request that a later one on this thread has interrupted. */
  public void resumeRequest(ChangeClock.Request earlier) {
    slot.get().request = earlier;
  }

  /** This thread's transaction, which this opens unless it is set to be opened by hand. */
  TransactionState opened() {
    readWrite();
    return requireNonNull(slot.get().open);
  }

  /** The changes to a world. Every read needs them, so the reader's role is checked here. */
  Buffer buffer(WorldAt world, Caller caller) {
    caller.require(Role.READER, world.name());
    TransactionState current = opened();
    current.caller = caller;
    return current.buffers.computeIfAbsent(world, store::newBuffer);
  }

  /**
   * Commits with this caller's roles, which may differ from those that the writes were made with.
   */
  void commit(Caller caller) {
    state().ifPresent(current -> current.caller = caller);
    commit();
  }

  /** Does some work in a transaction of its own, which it must not commit. */
  <R> R inSeparateTransaction(Supplier<R> work) {

    Optional<TransactionState> own = park();
    doOpen();
    try {
      return work.get();
    } finally {
      doRollback();
      own.ifPresent(this::resume);
    }
  }

  /** What has been done to an element, if anything. This opens nothing. */
  @Nullable Change change(WorldAt world, Entity entity, String id) {
    TransactionState current = slot.get().open;
    Buffer buffer = current == null ? null : current.buffers.get(world);
    return buffer == null ? null : buffer.get(entity, id);
  }

  @Override
  protected void doOpen() {
    startRequest(ChangeClock.Reuse.IF_CERTAIN);
    resume(new TransactionState(numbers.incrementAndGet(), store.clock().now(), store.begin()));
  }

  /** A commit that fails ends the transaction too, so that the thread can start again. */
  @Override
  protected void doCommit() {
    try (TransactionState current = park().orElseThrow()) {
      if (current.hasFailed) {
        throw new DorisGraphException(
            ErrorCode.CANCELLED,
            "the transaction was rolled back, since one of its queries failed after it had written");
      }
      Caller caller = current.caller;
      // The role may have been taken away since the writes.
      Maps.filterValues(current.buffers, buffer -> buffer.writes() > 0)
          .keySet()
          .forEach(world -> caller.require(Role.WRITER, world.name()));
      store.commit(current.buffers.values(), current.start, lookup);
      caller.noteLastingEffect();
    }
  }

  @Override
  protected void doRollback() {
    park().ifPresent(TransactionState::close);
  }
}
