package io.dorisgraph.internal.store.check;

import io.dorisgraph.internal.store.transaction.CommitRequest;

/**
 * A condition that each transaction of a commit must meet, in one world. It reads once for all of
 * them.
 */
public interface CommitCheck {
  /** Throws if the transaction cannot follow those that have been admitted. */
  void verify(CommitRequest request);

  /** Notes a transaction that has passed every check. */
  default void admit(CommitRequest request) {}
}
