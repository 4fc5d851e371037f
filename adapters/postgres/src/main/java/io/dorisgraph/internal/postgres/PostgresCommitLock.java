package io.dorisgraph.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.commit.CommitLock;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The commit lock as a transaction-level advisory lock in PostgreSQL, which queues its waiters. It
 * ends with the connection of a server that is killed, and after the lease of one that hangs.
 * Without PostgreSQL, servers race for their commits as they do without this adapter.
 */
final class PostgresCommitLock implements CommitLock {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresCommitLock.class);
  private static final Duration REST = Duration.ofSeconds(2);
  private static final String LOCK_NOT_AVAILABLE = "55P03";

  private final Postgres postgres;
  private final Store store;
  private final Duration lease;
  private final Runnable afterRelease;
  private final String database;
  private final long lock;
  private final ScheduledThreadPoolExecutor heart =
      new ScheduledThreadPoolExecutor(
          1,
          new ThreadFactoryBuilder()
              .setDaemon(true)
              .setNameFormat("dorisgraph-postgres-lease")
              .build());
  private volatile boolean isResting;

  PostgresCommitLock(Postgres postgres, Store store, Duration lease, Runnable afterRelease) {
    this.postgres = postgres;
    this.store = store;
    this.lease = lease;
    this.afterRelease = afterRelease;
    this.database = DatabaseIdentity.of(store.tables()).name();
    this.lock = Hashing.sha256().hashString("dorisgraph/" + database, UTF_8).asLong();
    heart.setRemoveOnCancelPolicy(true);
    heart.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  @Override
  public Lease acquire() {
    while (!heart.isShutdown() && !isResting) {
      try {
        return new Held(postgres.open());
      } catch (RuntimeException e) {
        // The wait is cut into parts, so that a long one differs from a server that is silent.
        if (!(Throwables.getRootCause(e) instanceof SQLException cause
            && LOCK_NOT_AVAILABLE.equals(cause.getSQLState()))) {
          rest(e);
        }
      }
    }
    return () -> {};
  }

  void close() {
    heart.shutdownNow();
  }

  private void rest(RuntimeException failure) {
    if (!heart.isShutdown()) {
      LOG.warn(
          "PostgreSQL has failed, so commits take no turns until it is back: {}",
          Throwables.getRootCause(failure).getMessage());
      isResting = true;
      probeSoon();
    }
  }

  /** On a thread of its own, since each attempt may take seconds, for which no commit must wait. */
  @SuppressWarnings("FutureReturnValueIgnored") // The task catches its failures.
  private void probeSoon() {
    Runnable probe =
        () -> {
          try {
            postgres.use(handle -> handle.execute("SELECT 1"));
            isResting = false;
          } catch (RuntimeException e) {
            probeSoon();
          }
        };
    heart.schedule(probe, REST.toMillis(), TimeUnit.MILLISECONDS);
  }

  private final class Held implements Lease {
    private final Handle handle;
    private final Future<?> beats;
    private boolean isOver;

    Held(Handle handle) {
      this.handle = handle;
      try {
        handle.begin();
        handle
            .select(
                "SELECT set_config('idle_in_transaction_session_timeout', ?, true), set_config('lock_timeout', ?, true), set_config('synchronous_commit', 'off', true)",
                Long.toString(lease.toMillis()),
                Long.toString(Postgres.PATIENCE.toMillis() / 2))
            .mapTo(String.class)
            .one();
        handle.select("SELECT pg_advisory_xact_lock(?)", lock).mapToMap().one();
        long period = lease.toMillis() / 4;
        this.beats =
            heart.scheduleWithFixedDelay(this::beat, period, period, TimeUnit.MILLISECONDS);
      } catch (RuntimeException e) {
        release();
        throw e;
      }
    }

    @Override
    public synchronized void close() {
      isOver = true;
      beats.cancel(false);
      try {
        try {
          handle.execute(
              "UPDATE databases SET last_commit = ? WHERE id = ? AND last_commit < ?",
              store.lastCommit(),
              database,
              store.lastCommit());
          handle.commit();
        } finally {
          release();
        }
        afterRelease.run();
      } catch (RuntimeException e) {
        // The commit has been written, or has failed, whatever becomes of its lock.
        rest(e);
      }
    }

    private synchronized void beat() {
      if (!isOver) {
        handle.select("SELECT 1").mapToMap().one();
      }
    }

    private void release() {
      try (handle) {
        if (handle.isInTransaction()) {
          handle.rollback();
        }
      } catch (JdbiException e) {
        LOG.debug("The connection that held the commit lock was lost", e);
      }
    }
  }
}
