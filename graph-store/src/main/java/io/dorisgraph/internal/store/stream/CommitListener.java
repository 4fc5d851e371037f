package io.dorisgraph.internal.store.stream;

import io.dorisgraph.internal.layout.table.CommitTable;
import java.util.List;

/**
 * A subscriber to the {@link CommitStream}. Its methods run on the thread that writes or finds a
 * commit, and hold that thread up. A commit of this process is announced by {@link #beforeWrite}
 * before any of its rows can be seen.
 */
public interface CommitListener {
  /** This process is about to write a commit. It writes one at a time. */
  default void beforeWrite(CommitNotice commit) {}

  /**
   * Follows each {@link #beforeWrite}. A write that failed may still take effect, and is then
   * reported to {@link #onFound}.
   */
  default void afterWrite(CommitNotice commit, boolean written) {}

  /**
   * The commit log has commits that this process has not seen written. Their changed elements are
   * in entity_event. Threads may report overlapping spans at the same time.
   */
  default void onFound(long after, long upTo, List<CommitTable.TopicRow> topics) {}

  /**
   * Any row may have changed. This comes before and after {@link #onFound}, and while a commit is
   * slow to become visible.
   */
  default void onUnlistedChange() {}

  /** Every listener has taken in the commits up to this one. */
  default void onAdvance(long lastCommit) {}
}
