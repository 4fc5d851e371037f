package io.dorisgraph.internal.store.commit;

/**
 * Makes the processes that write to one database commit one after another. That saves retries: a
 * long commit keeps losing the race for its number. The number still decides, so a lock that is
 * granted twice does no harm.
 */
public interface CommitLock {
  CommitLock NONE = () -> () -> {};

  /** Waits until no other process is committing. It never fails. */
  Lease acquire();

  /** Held from before a commit's checks until the commit is visible. */
  interface Lease extends AutoCloseable {
    @Override
    void close();
  }
}
