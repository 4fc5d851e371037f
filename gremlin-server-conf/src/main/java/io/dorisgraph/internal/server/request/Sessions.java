package io.dorisgraph.internal.server.request;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.server.settings.ServerSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of a server. One exists while it has a request, a transaction, or a loss to report.
 */
final class Sessions {
  /** Users cannot reach each other's sessions, whatever they call them. */
  private record Key(@Nullable String user, String graph, String id) {}

  private final Map<Key, Session> sessions = new HashMap<>();
  private final ServerSettings settings;
  private final Executor workers;
  private final Executor blockingTasks;
  private final Semaphore slots;

  Sessions(ServerSettings settings, Executor workers, Executor blockingTasks) {
    this.settings = settings;
    this.workers = workers;
    this.blockingTasks = blockingTasks;
    this.slots = new Semaphore(settings.maxTransactions);
  }

  /** The session that the job names, which counts it among its own until its outcome is known. */
  synchronized Session enter(Job job, String id, Client client) {
    Key key = new Key(job.caller.author().user(), job.request.source().graph(), id);
    Session session =
        sessions.computeIfAbsent(
            key,
            unused ->
                new Session(
                    job.served.marks(),
                    SessionMarks.name(key.user(), id),
                    workers,
                    slots,
                    blockingTasks));
    session.enter(client);
    job.whenDone(failure -> leave(key, session));
    return session;
  }

  /** Rolls back the transactions of a client that has gone. */
  synchronized void abandon(Client client) {
    sessions.values().forEach(session -> session.abandon(client));
    sessions.values().removeIf(Session::isSpent);
  }

  /**
   * Rolls back one that its client has closed. Its loss is remembered, since the Java driver also
   * closes a session when it only replaces the connection.
   */
  synchronized void close(Client client, String id) {
    Maps.filterKeys(sessions, key -> key.id().equals(id))
        .values()
        .forEach(session -> session.abandon(client));
    sessions.values().removeIf(Session::isSpent);
  }

  synchronized void expireIdle() {
    sessions.values().forEach(session -> session.expire(settings.transactionIdleTimeout));
    sessions.values().removeIf(Session::isSpent);
  }

  synchronized List<Session> all() {
    return List.copyOf(sessions.values());
  }

  int openTransactions() {
    return settings.maxTransactions - slots.availablePermits();
  }

  private synchronized void leave(Key key, Session session) {
    session.leave();
    if (session.isSpent()) {
      sessions.remove(key, session);
    }
  }
}
