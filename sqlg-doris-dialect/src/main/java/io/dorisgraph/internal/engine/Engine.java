package io.dorisgraph.internal.engine;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.dialect.GraphDialect;
import io.dorisgraph.internal.plan.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A pool of connections to one database. Each open result has a connection to itself. */
public final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final Duration READ_PATIENCE = Duration.ofSeconds(5);

  private final HikariDataSource pool;
  private final GraphDialect dialect;
  private final boolean remote;
  private final Canceller canceller = new Canceller();
  private final Set<OpenResult> openResults = ConcurrentHashMap.newKeySet();
  private final LongAdder statements = new LongAdder();

  Engine(HikariConfig config, GraphDialect dialect, boolean remote) {
    this.pool = new HikariDataSource(config);
    this.dialect = dialect;
    this.remote = remote;
  }

  public GraphDialect dialect() {
    return dialect;
  }

  /** Whether the database is on a server, where other processes can write to it. */
  public boolean isRemote() {
    return remote;
  }

  public DataSource pool() {
    return pool;
  }

  /** How many statements have been sent. */
  public long statementCount() {
    return statements.sum();
  }

  /**
   * Starts a query whose result has these columns. Until its first rows are in, it is tried again.
   */
  public Cursor query(String sql, List<Column> columns) {
    return repeating(
        () -> {
          Trace.Entry trace = Trace.note(sql);
          OpenResult result = trace.timing(() -> open(sql));
          return new Cursor(result, columns, dialect, trace).start();
        });
  }

  /** Runs a statement that does no harm if it is run twice. */
  public void execute(String sql) {
    repeating(
        () -> {
          try (Connection connection = connect()) {
            return execute(connection, sql);
          } catch (SQLException e) {
            throw Failures.translate(e);
          }
        });
  }

  /**
   * Runs all the statements or none. The transaction is spelled in SQL: after a failed {@code
   * commit()} DuckDB's driver autocommits, and for Doris {@code setAutoCommit} starts nothing.
   *
   * @param committing is told just before COMMIT is sent, after which a failure may hide a success
   */
  public void executeAtomically(String begin, List<String> script, Runnable committing) {
    try (Connection connection = connect()) {
      try {
        execute(connection, begin);
        for (String sql : script) {
          execute(connection, sql);
        }
        committing.run();
        execute(connection, "COMMIT");
      } catch (SQLException | RuntimeException e) {
        // Doris keeps a transaction open after a failed statement. Disconnecting rolls it back.
        pool.evictConnection(connection);
        throw e;
      }
    } catch (SQLException e) {
      throw Failures.translate(e);
    }
  }

  public void executeAtomically(List<String> script) {
    executeAtomically("BEGIN", script, () -> {});
  }

  public boolean isClosed() {
    return pool.isClosed();
  }

  @Override
  public void close() {
    canceller.close();
    openResults.forEach(OpenResult::close);
    pool.close();
  }

  Canceller canceller() {
    return canceller;
  }

  Set<OpenResult> openResults() {
    return openResults;
  }

  /**
   * Cuts a connection off. Connector/J would otherwise read a whole result in order to close it.
   */
  void discard(Connection connection) throws SQLException {
    connection.unwrap(Connection.class).abort(Runnable::run);
    pool.evictConnection(connection);
  }

  private OpenResult open(String sql) {
    OpenResult result = new OpenResult(this, connect());
    result.start(sent(sql));
    return result;
  }

  private <T> T repeating(Supplier<T> attempt) {
    Backoff backoff = new Backoff(READ_PATIENCE);
    while (true) {
      try {
        return attempt.get();
      } catch (DorisGraphException e) {
        if (!Fault.of(e).isPassing() || !backoff.pause()) {
          throw e;
        }
      }
    }
  }

  private boolean execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      return canceller.watch(statement, () -> statement.execute(sent(sql)));
    }
  }

  private String sent(String sql) {
    statements.increment();
    LOG.debug("{}", sql);
    return sql;
  }

  private Connection connect() {
    if (isClosed()) {
      throw Failures.closed();
    }
    if (openResults.size() >= pool.getMaximumPoolSize()) {
      // Forgotten results give their connections back only once they are collected.
      System.gc();
    }
    try {
      return pool.getConnection();
    } catch (SQLException e) {
      if (e instanceof SQLTransientConnectionException && e.getCause() == null) {
        throw new DorisGraphException(
            ErrorCode.LIMIT_EXCEEDED,
            "all "
                + pool.getMaximumPoolSize()
                + " connections are in use; read traversals to their end, or close them");
      }
      throw Failures.translate(e);
    }
  }
}
