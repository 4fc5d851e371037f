package io.dorisgraph.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The queries that a thread sends while it does some work, with the rows and the time of each. */
public final class Trace {
  private static final ThreadLocal<Trace> CURRENT = new ThreadLocal<>();

  /** One query. Its figures grow for as long as its result is read. */
  public static final class Entry {
    private final String sql;
    private long rows;
    private long nanos;
    private boolean cached;

    private Entry(String sql) {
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

    void addCachedRows(int count) {
      cached = true;
      addRows(count);
    }

    void addRows(int count) {
      rows += count;
    }

    <R> R timing(Supplier<R> work) {
      long start = System.nanoTime();
      try {
        return work.get();
      } finally {
        nanos += System.nanoTime() - start;
      }
    }
  }

  private final List<Entry> entries = new ArrayList<>();

  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  /** Does the work, and notes the queries that it starts. */
  public <R> R during(Supplier<R> work) {
    Trace outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.set(outer);
    }
  }

  static Entry note(String sql) {
    Entry entry = new Entry(sql);
    Trace trace = CURRENT.get();
    if (trace != null) {
      trace.entries.add(entry);
    }
    return entry;
  }
}
