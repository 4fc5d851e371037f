package io.dorisgraph.internal.sql.connection.doris;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import io.dorisgraph.internal.sql.connection.Fault;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Gives a pool its connections, from each front end in turn, and skips one that is gone or full.
 * Connector/J's own load balancing will not do: it holds a lock while a statement runs, on which a
 * cancel waits.
 */
final class FrontEnds implements DataSource {
  private static final Duration CONNECTION_WAIT = Duration.ofSeconds(10);
  private static final Duration VALIDATION_WAIT = Duration.ofSeconds(1);
  private static final Duration IDLE_LIFE = Duration.ofSeconds(30);

  private final List<FrontEnd> all;
  private final String database;
  private final Admission admission;
  private final AtomicInteger turn =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(1 << 16));
  private volatile @Nullable HikariDataSource pool;

  /** Looks at a new connection before it is used, and may refuse it. */
  interface Admission {
    void admit(Connection connection) throws SQLException;
  }

  FrontEnds(DorisUrl url, String password, Admission admission) {
    this.admission = admission;
    this.all = url.frontEnds().stream().map(each -> FrontEnd.of(each, url, password)).toList();
    this.database = url.database();
  }

  /** Starts the pool, which holds no connection while it is idle. */
  HikariDataSource startPool(int maxConnections) {
    HikariConfig config = new HikariConfig();
    config.setDataSource(this);
    config.setMinimumIdle(0);
    config.setIdleTimeout(IDLE_LIFE.toMillis());
    config.setMaximumPoolSize(maxConnections);
    config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
    config.setValidationTimeout(VALIDATION_WAIT.toMillis());
    config.setInitializationFailTimeout(-1);
    config.setExceptionOverride(new LeaveWithoutMaster());
    HikariDataSource started = new HikariDataSource(config);
    pool = started;
    return started;
  }

  /** Closes the pool's idle connections now, and the others when they are given back. */
  void releaseIdle() {
    HikariDataSource started = pool;
    if (started != null) {
      started.getHikariPoolMXBean().softEvictConnections();
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    List<FrontEnd> rotated = new ArrayList<>(all);
    Collections.rotate(rotated, turn.getAndIncrement());
    rotated.sort(Comparator.comparing(FrontEnd::isAvoided));
    SQLException failure = null;
    for (FrontEnd frontEnd : rotated) {
      try {
        return admitted(frontEnd.connect(database, this));
      } catch (SQLException e) {
        if (!Fault.of(e).isPassing()) {
          throw e;
        } else if (failure == null || Fault.of(failure) == Fault.UNREACHABLE) {
          // A front end that has answered says more, and is worth waiting for.
          failure = e;
        }
      }
    }
    throw requireNonNull(failure);
  }

  private Connection admitted(Connection connection) throws SQLException {
    try {
      admission.admit(connection);
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter writer) {}

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }

  /**
   * A front end can cling to the old master for minutes (apache/doris#67297), so the next attempt
   * gets another connection.
   */
  private static final class LeaveWithoutMaster implements SQLExceptionOverride {
    @java.lang.Override
    public SQLExceptionOverride.Override adjudicate(SQLException failure) {
      return Fault.of(failure) == Fault.NO_MASTER
          ? SQLExceptionOverride.Override.MUST_EVICT
          : SQLExceptionOverride.Override.CONTINUE_EVICT;
    }
  }
}
