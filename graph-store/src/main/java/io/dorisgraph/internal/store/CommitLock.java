package io.dorisgraph.internal.store;

/**
 * Has the processes that write to one database commit one after another. That spares them the races
 * for a commit's number, which a long commit keeps losing. The number still decides, so a turn that
 * is given twice does no harm.
 */
public interface CommitLock {
  /** Waits until no other process is committing. It never fails. */
  Turn take();

  /** Lasts from before a commit's checks until it is visible. */
  interface Turn extends AutoCloseable {
    @Override
    void close();
  }
}
