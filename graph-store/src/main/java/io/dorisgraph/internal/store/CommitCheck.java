package io.dorisgraph.internal.store;

/** A rule for the transactions of one commit, in one world. It reads once, for all of them. */
interface CommitCheck {
  /** Throws if the transaction cannot follow those that have been admitted. */
  void verify(CommitRequest request);

  /** Notes a transaction that has passed every check. */
  default void admit(CommitRequest request) {}
}
