package io.dorisgraph.internal.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BooleanSupplier;

/**
 * Tells whether something that was read earlier may since have changed. A commit marks its worlds
 * and the ids that it touches, the ends of its edges among them, before it writes. They share
 * marks, so an answer may be needlessly careful but is never stale.
 */
public final class ChangeClock {
  private static final int MARKS = 1 << 16;
  private static final long BEING_WRITTEN = Long.MAX_VALUE;

  /** When a request takes what was read before it began. */
  public enum Reuse {
    NEVER,
    /** Only if nothing but this process can have written since. */
    IF_CERTAIN,
    /** Also after asking for other processes' commits, and for as long as others' rows may lag. */
    IF_CHECKED
  }

  /** What one request of a thread may reuse. */
  public static final class Request {
    private final Reuse reuse;
    private final long start;
    private boolean hasAsked;

    private Request(Reuse reuse, long start) {
      this.reuse = reuse;
      this.start = start;
    }
  }

  private final long origin = System.nanoTime() - 1;
  private final boolean isCertain;
  private final boolean hasOtherWriters;
  private final long lifeNanos;
  private final Extensions extensions;
  private final Runnable askForCommits;
  private final AtomicLongArray marks = new AtomicLongArray(MARKS);
  private final Map<String, Long> worldMarks = new ConcurrentHashMap<>();
  private final AtomicLong othersMark = new AtomicLong();
  private volatile long loadMark;

  @SuppressWarnings("ThreadLocalUsage") // Each database has a clock of its own.
  private final ThreadLocal<Request> request =
      ThreadLocal.withInitial(() -> new Request(Reuse.IF_CERTAIN, now()));

  /** Takes a way to have {@link #noteOthersCommit} called if there has been one. */
  ChangeClock(Tables tables, Duration ttl, Extensions extensions, Runnable askForCommits) {
    this.extensions = extensions;
    this.isCertain = !tables.engine().isRemote() && !tables.format().isShared();
    this.hasOtherWriters = tables.format().isShared();
    this.lifeNanos = tables.format().isShared() ? ttl.toNanos() : Long.MAX_VALUE;
    this.askForCommits = askForCommits;
  }

  /** The moment to remember, taken before a read starts. */
  public long now() {
    return System.nanoTime() - origin;
  }

  /** Begins a request of this thread, which lasts until its next. */
  public void startRequest(Reuse reuse) {
    request.set(new Request(reuse, now()));
  }

  public Request currentRequest() {
    return request.get();
  }

  /** Returns to a request that another one of this thread has come in the middle of. */
  public void resume(Request earlier) {
    request.set(earlier);
  }

  /**
   * Whether separate reads, each of which {@link #isUnchanged} has passed, show one and the same
   * commit. They do if none has changed by now, when the last of them is over.
   *
   * @param moments when each id was read
   */
  public boolean showOneCommit(Collection<Map.Entry<String, Long>> moments) {
    if (moments.size() < 2) {
      return true;
    } else if (hasOtherWriters) {
      // Other programs' writes leave no mark.
      return false;
    }
    long start = request.get().start;
    if (!isCertain && moments.stream().anyMatch(read -> read.getValue() >= start)) {
      askForCommits.run();
    }
    for (Map.Entry<String, Long> read : moments) {
      long changed = Math.max(marks.get(slot(read.getKey())), Math.max(loadMark, othersMark.get()));
      if (changed >= read.getValue()) {
        return false;
      }
    }
    return true;
  }

  /** Whether the element, and the edges of a vertex, are as they were at the moment. */
  public boolean isUnchanged(String id, long moment) {
    return marks.get(slot(id)) < moment && loadMark < moment && isReusable(moment, request.get());
  }

  /** Each call counts as a request of its own, since a traversal can be reset and run again. */
  boolean isWorldUnchanged(String world, long moment) {
    return worldMarks.getOrDefault(world, 0L) < moment
        && isReusable(moment, new Request(request.get().reuse, Long.MAX_VALUE));
  }

  /** Each of two cache levels may keep a row for half as long as other programs' rows may lag. */
  Duration sharedLife() {
    return Duration.ofNanos(lifeNanos / 2);
  }

  /**
   * Whether this thread's request may take what others have read, once it has asked for commits.
   */
  boolean admitsShared(boolean asksAnew) {
    Request current = request.get();
    if (current.reuse != Reuse.IF_CHECKED) {
      return false;
    } else if (asksAnew || !current.hasAsked) {
      askForCommits.run();
      current.hasAsked = true;
    }
    return true;
  }

  void noteOthersCommit() {
    othersMark.accumulateAndGet(now(), Math::max);
  }

  /** Runs the write of a commit. */
  boolean during(WriteBatch batch, BooleanSupplier write) {
    mark(batch, BEING_WRITTEN);
    try {
      return write.getAsBoolean();
    } finally {
      mark(batch, now());
    }
  }

  private boolean isReusable(long moment, Request current) {
    if (moment >= current.start) {
      return true;
    } else if (isCertain || current.reuse != Reuse.IF_CHECKED) {
      return isCertain && current.reuse != Reuse.NEVER;
    } else if (now() - moment
        >= (extensions.cache().isPresent() ? sharedLife().toNanos() : lifeNanos)) {
      return false;
    }
    if (!current.hasAsked && othersMark.get() < moment) {
      askForCommits.run();
      current.hasAsked = true;
    }
    return othersMark.get() < moment;
  }

  private void mark(WriteBatch batch, long moment) {
    batch.parts.forEach(part -> worldMarks.put(part.world(), moment));
    if (!batch.bulks.isEmpty()) {
      loadMark = moment;
    }
    for (Change change : Iterables.concat(Lists.transform(batch.parts, WriteBatch.Part::changes))) {
      marks.set(slot(change.id()), moment);
      for (ElementRow row : Arrays.asList(change.before(), change.after())) {
        if (row instanceof EdgeRow edge) {
          marks.set(slot(edge.source().id()), moment);
          marks.set(slot(edge.target().id()), moment);
        }
      }
    }
  }

  private static int slot(String id) {
    return id.hashCode() & (MARKS - 1);
  }
}
