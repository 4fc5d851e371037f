package io.dorisgraph.internal.sql.connection;

import com.google.common.base.Stopwatch;
import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A pool of connections to one database. Each open result has a connection to itself. */
public final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final Duration RECOVERY_PATIENCE = Duration.ofSeconds(5);

  private static final Column NUMBER = new Column("number", SqlType.INTEGER);

  private interface Work {
    void run(Connection connection) throws SQLException;
  }

  private final HikariDataSource pool;
  private final GraphDialect dialect;
  private final @Nullable Recovery recovery;
  private final Duration patience;
  private final Canceller canceller;
  private final Set<OpenResult> openResults;
  private final LongAdder statements;
  private final Runnable barrier;
  private final BatchReader batches;
  private final LargeResults largeResults;
  private final Set<BatchRows> openBatches;

  /** Whether each result is taken to be large. */
  private final boolean expectsMany;

  private volatile long statementsAtPoll = -1;

  /** Reopens an embedded database after a fatal error. */
  public interface Recovery {
    /** How often the database has been reopened. */
    long count();

    /** Does nothing if the database works. Otherwise it first ends the open results. */
    void run(Runnable endResults);
  }

  /** For an embedded database. */
  public Engine(HikariConfig config, GraphDialect dialect, Recovery recovery) {
    this(new HikariDataSource(config), dialect, recovery, RECOVERY_PATIENCE, BatchReader.NONE);
  }

  /** For a server, which recovers by itself. */
  public Engine(
      HikariDataSource pool, GraphDialect dialect, Duration patience, BatchReader batches) {
    this(pool, dialect, null, patience, batches);
  }

  private Engine(
      HikariDataSource pool,
      GraphDialect dialect,
      @Nullable Recovery recovery,
      Duration patience,
      BatchReader batches) {
    this.batches = batches;
    this.largeResults = new LargeResults();
    this.openBatches = ConcurrentHashMap.newKeySet();
    this.expectsMany = false;
    this.pool = pool;
    this.dialect = dialect;
    this.recovery = recovery;
    this.patience = patience;
    this.canceller = new Canceller(recovery == null);
    this.openResults = ConcurrentHashMap.newKeySet();
    this.statements = new LongAdder();
    this.barrier = () -> {};
  }

  private Engine(
      Engine base,
      LongAdder statements,
      Runnable barrier,
      BatchReader batches,
      boolean expectsMany) {
    this.batches = batches;
    this.largeResults = base.largeResults;
    this.openBatches = base.openBatches;
    this.expectsMany = expectsMany;
    this.pool = base.pool;
    this.dialect = base.dialect;
    this.recovery = base.recovery;
    this.patience = base.patience;
    this.canceller = base.canceller;
    this.openResults = base.openResults;
    this.statements = statements;
    this.barrier = barrier;
  }

  /** The same connections, of which none is taken before the barrier has run. */
  public Engine after(Runnable barrier) {
    return new Engine(this, statements, barrier, batches, expectsMany);
  }

  /** The same connections, for statements that are to stay out of {@link #statementCount}. */
  public Engine uncounted() {
    return new Engine(this, new LongAdder(), barrier, batches, expectsMany);
  }

  /** The same connections, for results that are large. A server sends them as batches if it can. */
  public Engine forManyRows() {
    return new Engine(this, statements, barrier, batches, true);
  }

  /** The same, if it can give batches. Takes the reader for an embedded database. */
  public Optional<Engine> forBatches(BatchReader embedded) {
    BatchReader reader = isNetworked() ? batches : embedded;
    return reader.isAvailable(this)
        ? Optional.of(new Engine(this, statements, barrier, reader, true))
        : Optional.empty();
  }

  public GraphDialect dialect() {
    return dialect;
  }

  /** Whether connections go over a network, where the driver streams and cancels in its own way. */
  boolean isNetworked() {
    return recovery == null;
  }

  public DataSource pool() {
    return pool;
  }

  /** The pauses between retries of a fault. They end early if the thread's request is cancelled. */
  public Backoff backoff() {
    return new Backoff(patience, () -> QueryContext.bound().isCancelled().getAsBoolean());
  }

  /** Runs periodic reads, which do not keep the connections of an otherwise idle pool open. */
  public void poll(Runnable reads) {
    boolean idle = statements.sum() == statementsAtPoll;
    reads.run();
    statementsAtPoll = statements.sum();
    if (idle) {
      pool.getHikariPoolMXBean().softEvictConnections();
    }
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
          Trace.Entry trace = QueryContext.bound().record(sql);
          LargeResults.Statement size = largeResults.of(sql);
          boolean isLarge = expectsMany || size.isExpected();
          RowSource result =
              trace.timing(() -> isLarge ? openBatches(sql).orElseGet(() -> open(sql)) : open(sql));
          return new Cursor(
                  result,
                  columns,
                  dialect,
                  trace,
                  rows -> {
                    if (isNetworked() && batches.mayRead()) {
                      size.note(rows);
                    }
                  })
              .start();
        });
  }

  private Optional<RowSource> openBatches(String sql) {

    return batches.open(this, sql).map(opened -> BatchRows.open(opened, dialect, openBatches));
  }

  /** The columns of a query, which must have no LIMIT of its own. No row is read. */
  public List<ResultColumn> describe(String sql) {
    return repeating(
        () -> {
          OpenResult result = open(sql + " LIMIT 0");
          try {
            List<ResultColumn> columns = result.read(ResultColumn::of);
            result.finish();
            return columns;
          } finally {
            result.close();
          }
        });
  }

  /** Runs a query whose result is one integer, such as a count. */
  public long queryNumber(String sql) {
    return query(sql, List.of(NUMBER)).toList().get(0).integer(NUMBER);
  }

  /**
   * Runs a statement that does no harm if it is run twice, or that adds columns. Returns the number
   * of rows that it has written.
   */
  @CanIgnoreReturnValue
  public long execute(String sql) {
    AtomicInteger attempts = new AtomicInteger();
    return repeating(
        () -> {
          boolean again = attempts.getAndIncrement() > 0;
          try (Connection connection = connect()) {
            return execute(connection, sql);
          } catch (SQLException e) {
            if (again && Fault.of(e) == Fault.COLUMN_EXISTS) {
              // An earlier attempt took effect, and its reply was lost.
              return 0L;
            }
            throw Failures.translate(e);
          }
        });
  }

  /**
   * Runs a statement that must not be sent twice, and returns the number of rows it has written.
   */
  public long executeOnce(String sql) {
    AtomicLong rows = new AtomicLong();
    withConnection(connection -> rows.set(execute(connection, sql)));
    return rows.get();
  }

  /**
   * Runs all the statements or none. The transaction is spelled in SQL: after a failed {@code
   * commit()} DuckDB's driver autocommits, and for Doris {@code setAutoCommit} starts nothing.
   *
   * @param committing is told just before COMMIT is sent, after which a failure may hide a success
   */
  public void executeAtomically(String begin, List<Update> script, Runnable committing) {
    transact(begin, script, committing, "COMMIT");
  }

  public void executeAtomically(List<String> script) {
    executeAtomically("BEGIN", Lists.transform(script, Update::uncounted), () -> {});
  }

  /** Sends a KILL in the background, and then runs an action, whether or not it has worked. */
  public void kill(String sql, Runnable afterwards) {
    canceller.inBackground(
        () -> {
          try (Connection connection = pool.getConnection();
              Statement statement = connection.createStatement()) {
            statement.execute(sql);
          } catch (SQLException e) {
            LOG.debug("{} has failed", sql, e);
          } finally {
            afterwards.run();
          }
        });
  }

  /** Runs the statements in a transaction that it then rolls back. */
  public void executeAndRollBack(String begin, List<Update> script) {
    transact(begin, script, () -> {}, "ROLLBACK");
  }

  /** Closes the results that this thread has opened and not read to their end. */
  public void closeOwnResults() {
    openBatches.stream()
        .filter(rows -> rows.opener == Thread.currentThread())
        .forEach(BatchRows::close);
    openResults.stream()
        .filter(result -> result.opener == Thread.currentThread())
        .forEach(OpenResult::close);
  }

  public int connectionsInUse() {
    return pool.getHikariPoolMXBean().getActiveConnections();
  }

  public int connectionsOpen() {
    return pool.getHikariPoolMXBean().getTotalConnections();
  }

  public boolean isClosed() {
    return pool.isClosed();
  }

  @Override
  public void close() {
    batches.close();
    canceller.close();
    openResults.forEach(OpenResult::close);
    pool.close();
  }

  /** Runs the statements on one connection. */
  public void executeInTurn(List<String> script) {
    withConnection(
        connection -> {
          for (String sql : script) {
            execute(connection, sql);
          }
        });
  }

  public Canceller canceller() {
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

  private void transact(String begin, List<Update> script, Runnable ending, String end) {
    withConnection(
        connection -> {
          execute(connection, begin);
          try {
            for (Update update : script) {
              update.counted().accept(execute(connection, update.sql()));
            }
            ending.run();
          } catch (RuntimeException | Error e) {
            rollBack(connection);
            throw e;
          }
          execute(connection, end);
        });
  }

  /** This frees the transaction's label at once, where disconnecting does so a little later. */
  private void rollBack(Connection connection) {
    try {
      execute(connection, "ROLLBACK");
    } catch (SQLException e) {
      LOG.debug("ROLLBACK failed, so the transaction ends with its connection", e);
    }
  }

  private void withConnection(Work work) {
    try (Connection connection = connect()) {
      try {
        work.run(connection);
      } catch (SQLException | RuntimeException | Error e) {
        // Doris keeps a transaction open after a failed statement. Disconnecting rolls it back.
        pool.evictConnection(connection);
        throw e;
      }
    } catch (SQLException e) {
      RuntimeException failure = Failures.translate(e);
      recover();
      throw failure;
    }
  }

  /** Starts a query over JDBC. */
  public OpenResult open(String sql) {
    OpenResult result = new OpenResult(this, connect());
    result.start(sent(sql));
    return result;
  }

  private <T> T repeating(Supplier<T> attempt) {
    Supplier<Backoff> backoff = Suppliers.memoize(this::backoff);
    while (true) {
      long recoveries = recoveries();
      List<OpenResult> rivals = isNetworked() ? List.of() : List.copyOf(openResults);
      try {
        return attempt.get();
      } catch (DorisGraphException e) {
        if (e.code() == ErrorCode.ENGINE_ERROR) {
          recover();
        }
        Fault fault = Fault.of(e);
        // An older statement that has not come to its end may have held the memory.
        boolean wasCrowdedOut =
            fault == Fault.OUT_OF_MEMORY && !rivals.stream().allMatch(OpenResult::isFinished);
        if (!(fault.isWorthWaiting()
                || fault == Fault.UNEXPLAINED
                || wasCrowdedOut
                || recoveries != recoveries())
            || !backoff.get().pauseUnlessCancelled()) {
          throw e;
        }
      }
    }
  }

  private long recoveries() {
    return recovery == null ? 0 : recovery.count();
  }

  private void recover() {
    if (recovery != null && !isClosed()) {
      recovery.run(this::endResults);
    }
  }

  private void endResults() {
    canceller.cancelAll();
    openResults.forEach(OpenResult::close);
  }

  @CanIgnoreReturnValue
  private long execute(Connection connection, String sql) throws SQLException {
    Trace.Entry trace = QueryContext.bound().record(sql);
    Stopwatch watch = Stopwatch.createStarted();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      boolean hasResult = canceller.watch(statement, () -> statement.execute(sent(sql)));
      return hasResult ? 0 : statement.getLargeUpdateCount();
    } catch (SQLException e) {
      if (Fault.of(e) != Fault.CHECKPOINT_FAILED) {
        throw e;
      }
      recover();
      return 0;
    } finally {
      trace.addTime(watch);
    }
  }

  /** Counts and logs a statement. */
  @CanIgnoreReturnValue
  public String sent(String sql) {
    statements.increment();
    LOG.debug("{}", sql);
    return sql;
  }

  private Connection connect() {
    if (isClosed()) {
      throw Failures.closed();
    }
    barrier.run();
    if (openResults.size() >= pool.getMaximumPoolSize()) {
      // Forgotten results give their connections back only once they are collected.
      System.gc();
    }
    try {
      return pool.getConnection();
    } catch (SQLException e) {
      boolean unexplained = e instanceof SQLTransientConnectionException && e.getCause() == null;
      if (unexplained && isNetworked() && connectionsInUse() < pool.getMaximumPoolSize()) {
        // The wait went on a silent front end. The next one would check its other connections.
        pool.getHikariPoolMXBean().softEvictConnections();
        throw Failures.translate(
            new SQLTransientConnectionException("no front end has answered in time", "08001", e));
      } else if (unexplained) {
        throw new DorisGraphException(
            ErrorCode.LIMIT_EXCEEDED,
            "all "
                + pool.getMaximumPoolSize()
                + " connections are in use; read traversals to their end, or close them"
                + (isNetworked() ? ", or raise " + ConnectionLimits.MAX_CONNECTIONS : ""));
      }
      // The pool reports that it has waited in vain, and returns the reason as the cause.
      throw Failures.translate(e.getCause() instanceof SQLException reason ? reason : e);
    }
  }
}
