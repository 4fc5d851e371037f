package io.dorisgraph.internal.context;

import com.google.common.base.Stopwatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** The statements of some piece of work, with the rows and the time of each. */
public final class Trace {

  /** One statement. Its figures grow for as long as its result is read. */
  public static final class Entry {
    private final String sql;
    private long rows;
    private long nanos;
    private boolean cached;

    Entry(String sql) {
      this.sql = sql;
    }

    public String sql() {
      return sql;
    }

    public long rows() {
      return rows;
    }

    /** The time spent waiting for the engine. */
    public long nanos() {
      return nanos;
    }

    /** Whether the rows came from the cache of results, so that the query was not sent. */
    public boolean isCached() {
      return cached;
    }

    public void addCachedRows(int count) {
      cached = true;
      addRows(count);
    }

    public void addRows(int count) {
      rows += count;
    }

    public void addTime(Stopwatch watch) {
      nanos += watch.elapsed().toNanos();
    }

    public <R> R timing(Supplier<R> work) {
      Stopwatch watch = Stopwatch.createStarted();
      try {
        return work.get();
      } finally {
        addTime(watch);
      }
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final int capacity;
  private long count;

  public Trace() {
    this(Integer.MAX_VALUE);
  }

  /** A trace of so many statements: the latest, and the slowest of those before it. */
  public Trace(int capacity) {
    this.capacity = capacity;
  }

  /** In the order in which they were sent. Any thread may ask. */
  public synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  /** How many there have been, whether they were kept or not. */
  public synchronized long count() {
    return count;
  }

  synchronized void add(Entry entry) {
    if (entries.size() >= capacity) {
      entries.remove(Collections.min(entries, Comparator.comparingLong(Entry::nanos)));
    }
    entries.add(entry);
    count++;
  }
}
