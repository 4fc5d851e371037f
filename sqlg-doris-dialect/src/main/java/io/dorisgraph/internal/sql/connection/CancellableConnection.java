package io.dorisgraph.internal.sql.connection;

import java.sql.Connection;
import java.util.concurrent.Executor;

/** A connection to one front end. */
public interface CancellableConnection extends Connection {
  /**
   * Cuts the connection off, which frees the thread that waits on it, and has the executor stop its
   * statement in Doris. {@code Statement.cancel} would be lost on a statement that is still being
   * planned, and fails when Doris allows no further connection.
   */
  void cancel(Executor killer);
}
