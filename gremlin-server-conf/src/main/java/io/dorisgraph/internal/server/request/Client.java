package io.dorisgraph.internal.server.request;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.Roles;
import io.dorisgraph.internal.control.RunningQuery;
import io.dorisgraph.internal.row.Author;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection. What it has under way ends with it. */
public final class Client implements AutoCloseable {
  private final Set<RunningQuery> queries = ConcurrentHashMap.newKeySet();
  private final Sessions sessions;

  /** Whether no other connection can go on with a session of its. */
  final boolean ownsSessions;

  private volatile boolean hasLastingEffects;
  private volatile boolean closed;
  private volatile @Nullable Supplier<Roles> login;

  Client(Sessions sessions, boolean ownsSessions) {
    this.sessions = sessions;
    this.ownsSessions = ownsSessions;
  }

  /** Whether a request has stored something for good since {@link #forgetEffects}. */
  public boolean hasLastingEffects() {
    return hasLastingEffects;
  }

  public void forgetEffects() {
    hasLastingEffects = false;
  }

  /** Takes what gives the roles of the requests that follow, or throws if the login has ended. */
  public void logIn(Supplier<Roles> roles) {
    login = roles;
  }

  public void closeSession(String id) {
    sessions.close(this, id);
  }

  @Override
  public void close() {
    closed = true;
    // In this order no commit can slip through behind a request that has been cancelled.
    sessions.abandon(this);
    cancel("the connection was closed");
  }

  /** Ends the requests that it has under way. */
  public void cancel(String reason) {
    queries.forEach(query -> query.cancel(new DorisGraphException(ErrorCode.CANCELLED, reason)));
  }

  /** Whom a request works for. Only a server without users has requests without one. */
  Caller caller(Author author, String graph) {
    return login == null && author.user() == null
        ? Caller.unrestricted(author)
        : Caller.of(author, requireNonNull(login), graph);
  }

  /** It may have gone while its login was checked. */
  boolean isClosed() {
    return closed;
  }

  void adopt(Job job) {
    queries.add(job.query);
    job.whenDone(
        failure -> {
          queries.remove(job.query);
          if (job.caller.hasLastingEffects()) {
            hasLastingEffects = true;
          }
        });
  }
}
