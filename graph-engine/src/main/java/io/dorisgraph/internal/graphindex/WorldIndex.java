package io.dorisgraph.internal.graphindex;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.dorisgraph.internal.layout.table.EventLog;
import io.dorisgraph.internal.row.Change;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The latest snapshot of one world, which it keeps in step with the world's commits. */
final class WorldIndex {
  /** After a larger commit it is sooner to read the tables again. */
  static final int MAX_CHANGES = 20_000;

  private record Applied(List<Change> changes, long commit) {}

  private final String name;
  private final long born = System.nanoTime();
  private final Map<IndexPart, Long> lastUse = new ConcurrentHashMap<>();
  private final AtomicLong buildNanos = new AtomicLong();

  /** Null until the vertices have been read, and once it has been dropped. */
  private volatile @Nullable Snapshot snapshot;

  private volatile boolean isDropped;

  /** Commits of other processes that have yet to be applied, and any that came after them. */
  private final NavigableSet<Long> missed = new ConcurrentSkipListSet<>();

  // Guarded by this.
  private long lastApplied;

  /** What has been applied since a rebuild began, or null if none is under way. */
  private @Nullable List<Applied> log;

  private long loggedChanges;

  WorldIndex(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  @Nullable Snapshot snapshot() {
    return snapshot;
  }

  long bytes() {
    Snapshot current = snapshot;
    return current == null ? 0 : current.bytes();
  }

  /** Whether less than so many times the time of its building has passed since that began. */
  boolean isTooSoonToRebuild(int factor) {
    return System.nanoTime() - born < factor * buildNanos.get();
  }

  void noteUse(Collection<IndexPart> parts) {
    Long now = System.nanoTime();
    for (IndexPart part : parts) {
      lastUse.put(part, now);
    }
  }

  long lastUse(IndexPart part) {
    return Math.max(
        lastUse.getOrDefault(part, born), lastUse.getOrDefault(part.withLabel(""), born));
  }

  /** Takes a commit of this process. It may be told of the same one twice. */
  synchronized void follow(long commit, List<Change> changes) {
    if (!missed.isEmpty()) {
      miss(commit);
    } else if (commit > lastApplied) {
      apply(new Applied(changes, commit));
    }
  }

  /** Takes a commit whose changes must be read from the events. */
  synchronized void miss(long commit) {
    if (commit > lastApplied) {
      missed.add(commit);
    }
    if (missed.size() > MAX_CHANGES) {
      drop();
    }
  }

  boolean isBehind() {
    return !missed.isEmpty();
  }

  /**
   * Applies the commits that it has missed, or drops the index if their events are too many or
   * gone.
   */
  void catchUp(EventLog events) {
    // Its own lock, so that no commit waits for these statements.
    synchronized (missed) {
      NavigableSet<Long> commits = new TreeSet<>(missed);
      if (commits.isEmpty() || isDropped) {
        return;
      }
      ListMultimap<Long, Change> changes = ArrayListMultimap.create();
      if (events.count(name, commits.first() - 1, commits.last()) <= MAX_CHANGES) {
        events.byElement(
            name,
            commits.first() - 1,
            commits.last(),
            event -> changes.put(event.commit(), event.change()));
      }
      applyMissed(commits, changes);
    }
  }

  /**
   * Replaces the snapshot by one that is made from it, or from none. The commits that come
   * meanwhile are applied to the new one too. Only one thread at a time may call this.
   *
   * @param maker must return only once this has followed every commit that its reads have seen
   * @param isPossible whether later reads are sure to see every commit so far
   */
  void rebuild(Function<@Nullable Snapshot, Snapshot> maker, BooleanSupplier isPossible) {
    Snapshot base;
    synchronized (this) {
      if (isDropped || !isPossible.getAsBoolean()) {
        return;
      }
      base = snapshot;
      log = new ArrayList<>();
      loggedChanges = 0;
    }
    long start = System.nanoTime();
    try {
      publish(maker.apply(base));
    } finally {
      buildNanos.addAndGet(System.nanoTime() - start);
      endLog();
    }
  }

  synchronized void drop() {
    isDropped = true;
    snapshot = null;
    log = null;
    missed.clear();
  }

  boolean isDropped() {
    return isDropped;
  }

  private synchronized void publish(Snapshot made) {
    if (log != null) {
      Snapshot next = made;
      for (Applied each : log) {
        next = next.with(each.changes, each.commit);
      }
      snapshot = next;
    }
  }

  private synchronized void endLog() {
    log = null;
  }

  private synchronized void applyMissed(
      NavigableSet<Long> commits, ListMultimap<Long, Change> changes) {
    if (!changes.keySet().containsAll(commits)) {
      drop();
      return;
    }
    for (long commit : commits) {
      // An id that a commit has removed and used again has two events, and the removal comes first.
      apply(
          new Applied(
              changes.get(commit).stream()
                  .sorted(Comparator.comparing(change -> change.after() != null))
                  .toList(),
              commit));
    }
    missed.removeAll(commits);
  }

  private void apply(Applied applied) {
    Snapshot current = snapshot;
    lastApplied = applied.commit;
    if (current != null) {
      snapshot = current.with(applied.changes, applied.commit);
    }
    if (log != null) {
      log.add(applied);
      loggedChanges += applied.changes.size();
      if (loggedChanges > 10L * MAX_CHANGES) {
        drop();
      }
    }
  }
}
