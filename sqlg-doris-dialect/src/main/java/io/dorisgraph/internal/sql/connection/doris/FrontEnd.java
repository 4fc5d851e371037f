package io.dorisgraph.internal.sql.connection.doris;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.ImmutableMap;
import com.google.common.net.HostAndPort;
import com.mysql.cj.NativeSession;
import com.mysql.cj.jdbc.JdbcConnection;
import io.dorisgraph.internal.sql.connection.Backoff;
import io.dorisgraph.internal.sql.connection.CancellableConnection;
import io.dorisgraph.internal.sql.connection.Fault;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One user's connections to one front end. Doris limits their number, so all the pools of this
 * process share one of these: they make room for each other, and keep one spare connection through
 * which a statement can be killed when the limit is reached.
 */
final class FrontEnd {
  private static final Logger LOG = LoggerFactory.getLogger(FrontEnd.class);
  private static final LoadingCache<Login, FrontEnd> ALL =
      Caffeine.newBuilder().weakValues().build(FrontEnd::new);

  /** How long a new connection waits for each reply. */
  static final int FIRST_REPLY_MILLIS = 6_000;

  /** A process with no more connections than this, as a command is, keeps no spare. */
  private static final int WITHOUT_SPARE = 2;

  private static final int SPARE_CHECK_SECONDS = 2;
  private static final Duration AVOIDED_FOR = Duration.ofSeconds(30);

  /** By name, since a runtime may lack the module jdk.net. Times are in seconds. */
  private static final ImmutableMap<String, Integer> KEEP_ALIVE =
      ImmutableMap.of("TCP_KEEPIDLE", 10, "TCP_KEEPINTERVAL", 5, "TCP_KEEPCOUNT", 3);

  private static final Duration KILL_PATIENCE = Duration.ofMinutes(5);

  /**
   * A kill by number may hit another session, so it only outlasts the 30 s that Doris plans for.
   */
  private static final Duration KILL_BY_NUMBER_PATIENCE = Duration.ofSeconds(35);

  /** The URL has one front end, and no database. */
  private record Login(DorisUrl url, String password) {}

  private final Login login;

  /** With the pool that each is for. */
  private final Map<Connection, FrontEnds> open = new ConcurrentHashMap<>();

  /** Whoever uses it takes it out meanwhile. */
  private final AtomicReference<@Nullable Connection> spare = new AtomicReference<>();

  private volatile Instant avoidedUntil = Instant.MIN;

  private FrontEnd(Login login) {
    this.login = login;
  }

  static FrontEnd of(HostAndPort address, DorisUrl url, String password) {
    return requireNonNull(
        ALL.get(new Login(new DorisUrl(List.of(address), "", url.parameters()), password)));
  }

  /** Whether it has lately been unreachable. */
  boolean isAvoided() {
    return Instant.now().isBefore(avoidedUntil);
  }

  /** Opens a connection for a pool, with its session's variables pinned. */
  CancellableConnection connect(String database, FrontEnds pool) throws SQLException {
    Connection connection = logIn(database, pool);
    if (open.size() >= WITHOUT_SPARE && !hasSpare()) {
      // This may be the last connection that Doris allows, and the spare must have that one.
      putBack(connection);
      connection = logIn(database, pool);
    }
    return prepare(connection, pool);
  }

  private CancellableConnection prepare(Connection connection, FrontEnds pool) throws SQLException {
    open.put(connection, pool);
    try {
      JdbcConnection driver = connection.unwrap(JdbcConnection.class);
      Runnable kill = prepareSession(driver);
      noticeSilence(driver);
      connection.setNetworkTimeout(Runnable::run, login.url().socketTimeoutMillis());
      return TrackedConnection.of(connection, kill, () -> forget(connection));
    } catch (SQLException | RuntimeException e) {
      forget(connection);
      connection.abort(Runnable::run);
      throw e;
    }
  }

  /** Pins the variables, and gives a way to kill whatever this session runs. */
  private Runnable prepareSession(JdbcConnection connection) throws SQLException {
    SessionVariables variables = SessionVariables.of(connection);
    // Behind a proxy, the number of a connection may be that of another on another front end.
    if (TraceId.worksWith(variables)) {
      TraceId traceId = TraceId.next();
      variables.pin(connection, Map.of(TraceId.VARIABLE, traceId.literal()));
      return () -> kill(traceId.kill(), KILL_PATIENCE);
    }
    variables.pin(connection, Map.of());
    long number = connection.getId();
    return () -> kill("KILL QUERY " + number, KILL_BY_NUMBER_PATIENCE);
  }

  /** A host that loses power closes nothing, and by default TCP notices only after two hours. */
  private static void noticeSilence(JdbcConnection connection) {
    try {
      Socket socket =
          ((NativeSession) connection.getSession())
              .getProtocol()
              .getSocketConnection()
              .getMysqlSocket();
      for (SocketOption<?> option : socket.supportedOptions()) {
        Integer value = KEEP_ALIVE.get(option.name());
        if (value != null) {
          set(socket, option, value);
        }
      }
    } catch (IOException e) {
      LOG.debug("The system's own times for TCP keep-alive apply", e);
    }
  }

  private static <T> void set(Socket socket, SocketOption<T> option, Object value)
      throws IOException {
    socket.setOption(option, option.type().cast(value));
  }

  /** At Doris's limit, has every pool but the one that asks give up its idle connections. */
  private Connection logIn(String database, @Nullable FrontEnds asking) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("password", login.password());
    settings.setProperty("socketTimeout", Integer.toString(FIRST_REPLY_MILLIS));
    DorisUrl url = new DorisUrl(login.url().frontEnds(), database, login.url().parameters());
    try {
      return DriverManager.getConnection(url.forDriver(), settings);
    } catch (SQLException e) {
      Fault fault = Fault.of(e);
      if (fault == Fault.CONNECTION_LOST) {
        avoidedUntil = Instant.now().plus(AVOIDED_FOR);
        throw new Fault.Unreachable(e);
      } else if (fault == Fault.CONNECTION_LIMIT) {
        open.values().stream()
            .distinct()
            .filter(pool -> !pool.equals(asking))
            .forEach(FrontEnds::releaseIdle);
      }
      throw e;
    }
  }

  private boolean hasSpare() throws SQLException {
    Connection held = spare.getAndSet(null);
    if (held == null || !held.isValid(SPARE_CHECK_SECONDS)) {
      close(held);
      return false;
    }
    putBack(held);
    return true;
  }

  /**
   * Doris ignores a kill while it plans, so this repeats it until the session is unknown. The
   * session's client has gone, so it ends when its statement does.
   */
  private void kill(String sql, Duration patience) {
    Backoff backoff = new Backoff(patience);
    do {
      Connection held = spare.getAndSet(null);
      try {
        held = held == null ? logIn("", null) : held;
        try (Statement statement = held.createStatement()) {
          statement.execute(sql);
        }
      } catch (SQLException e) {
        Fault fault = Fault.of(e);
        if (fault == Fault.CONNECTION_LOST) {
          close(held);
          held = null;
        } else if (fault == Fault.UNREACHABLE || !fault.isPassing()) {
          return;
        }
      } finally {
        putBack(held);
      }
    } while (backoff.pause());
  }

  private void putBack(@Nullable Connection held) {
    if (!spare.compareAndSet(null, held)) {
      close(held);
    }
    if (open.isEmpty()) {
      close(spare.getAndSet(null));
    }
  }

  private void forget(Connection connection) {
    open.remove(connection);
    if (open.size() < WITHOUT_SPARE) {
      close(spare.getAndSet(null));
    }
  }

  private static void close(@Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      LOG.debug("A connection did not close cleanly", e);
    }
  }
}
