package io.dorisgraph.internal.sql.connection.doris;

import com.google.common.net.HostAndPort;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.sql.connection.BatchReader;
import io.dorisgraph.internal.sql.connection.Batches;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Failures;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads large results through Doris's Flight SQL port, straight from a back end. Whatever goes
 * wrong before the first row leaves the statement to JDBC.
 */
final class FlightReads implements BatchReader {
  private static final Logger LOG = LoggerFactory.getLogger(FlightReads.class);
  private static final Duration SETTING_UP = Duration.ofSeconds(5);
  private static final Duration PAUSE = Duration.ofMinutes(10);

  /** They count against the user's connections, and an older Doris cannot close one. */
  private static final int MAX_SESSIONS = 4;

  /** A back end computes it, and it has each type that our statements return. */
  private static final String PROBE =
      "SELECT n + 9007199254740993, n = 0, CONCAT('é\\\\ ''😀', CAST(n AS STRING)), SUBSTRING('a', 1, n), NULLIF(n, 0) FROM (SELECT 2 AS two) t LATERAL VIEW explode_numbers(two) x AS n ORDER BY n";

  private static final String PROBED =
      "[[9007199254740993, true, é\\ '😀0, , null], [9007199254740994, false, é\\ '😀1, a, 1]]";

  private record Login(FlightSql.Session session, TraceId traceId) {}

  private final DorisUrl url;
  private final String password;
  private final FlightSql client;
  private final Semaphore places = new Semaphore(MAX_SESSIONS);
  private final Queue<Login> idle = new ConcurrentLinkedQueue<>();
  private volatile Instant pausedUntil = Instant.MIN;
  private volatile boolean isClosed;

  private FlightReads(DorisUrl url, String password, FlightSql client) {
    this.url = url;
    this.password = password;
    this.client = client;
  }

  /** Doris's Flight port has no TLS, so it is never used where the URL demands that. */
  static BatchReader of(DorisUrl url, String password) {
    return url.demandsTls() || url.flightPort().equals(Optional.of(0))
        ? NONE
        : ServiceLoader.load(FlightSql.class, FlightSql.class.getClassLoader())
            .findFirst()
            .<BatchReader>map(client -> new FlightReads(url, password, client))
            .orElse(NONE);
  }

  @Override
  public boolean mayRead() {
    return !isClosed && !Instant.now().isBefore(pausedUntil);
  }

  @Override
  public boolean isAvailable(Engine engine) {
    Optional<Login> login = take(engine);
    login.ifPresent(this::giveBack);
    return login.isPresent();
  }

  @Override
  public Optional<Batches> open(Engine engine, String sql) {
    Login login = take(engine).orElse(null);
    if (login == null) {
      return Optional.empty();
    }
    Batches batches = null;
    try {
      batches =
          new Borrowed(
              login.session.query(engine.sent(sql), Duration.ofMillis(url.socketTimeoutMillis())),
              engine,
              login);
    } catch (SQLException e) {
      LOG.debug("A statement has failed over Flight SQL, and is left to JDBC", e);
    } finally {
      if (batches == null) {
        abandon(engine, login);
      }
    }
    Interrupts.check();
    return Optional.ofNullable(batches);
  }

  @Override
  public void close() {
    isClosed = true;
    for (Login login = idle.poll(); login != null; login = idle.poll()) {
      login.session.close();
    }
  }

  private Optional<Login> take(Engine engine) {
    if (!mayRead() || !places.tryAcquire()) {
      return Optional.empty();
    }
    Login login = idle.poll();
    try {
      login = login == null ? logIn(engine) : login;
    } finally {
      if (login == null) {
        places.release();
      }
    }
    return Optional.ofNullable(login);
  }

  private void giveBack(Login login) {
    idle.add(login);
    places.release();
    if (isClosed) {
      close();
    }
  }

  /** Doris goes on with a statement whose reader has gone. */
  private void abandon(Engine engine, Login login) {
    engine.kill(
        login.traceId.kill(),
        () -> {
          login.session.close();
          places.release();
        });
  }

  private @Nullable Login logIn(Engine engine) {
    for (int port : ports(engine)) {
      for (HostAndPort frontEnd : url.frontEnds()) {
        HostAndPort address = HostAndPort.fromParts(frontEnd.getHost(), port);
        try {
          return prepare(client.logIn(address, url.user(), password, SETTING_UP));
        } catch (SQLException e) {
          Interrupts.check();
          LOG.info(
              "Large results come over JDBC, since Flight SQL at {} cannot be used: {}",
              address,
              Failures.firstLine(e));
        }
      }
    }
    pausedUntil = Instant.now().plus(PAUSE);
    return null;
  }

  /** Only an operator may ask Doris for its ports. */
  private List<Integer> ports(Engine engine) {
    if (url.flightPort().isPresent()) {
      return List.of(url.flightPort().get());
    }
    try (Connection connection = engine.pool().getConnection();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SHOW FRONTENDS")) {
      Set<Integer> ports = new LinkedHashSet<>();
      while (rows.next()) {
        ports.add(rows.getInt("ArrowFlightSqlPort"));
      }
      return ports.stream().filter(port -> port > 0).toList();
    } catch (SQLException e) {
      LOG.debug("Doris does not say whether it has Flight SQL; flightPort in the URL would", e);
      return List.of();
    }
  }

  private Login prepare(FlightSql.Session session) throws SQLException {
    try {
      rows(session, "USE `" + url.database().replace("`", "``") + "`", 0);
      rows(session, "SET " + url.sessionVariables(), 0);
      Map<String, String> shown = new HashMap<>();
      rows(session, "SHOW VARIABLES", 2)
          .forEach(row -> shown.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
      TraceId traceId = TraceId.next();
      // One back end sends all rows, so that they keep their order.
      for (String pins :
          new SessionVariables(shown, url.sessionVariables())
                  .pinning(
                      Map.of(
                          TraceId.VARIABLE,
                          traceId.literal(),
                          "enable_parallel_result_sink",
                          "false"))
                  .stream()
                  .toList()) {
        rows(session, pins, 0);
      }
      String found = rows(session, PROBE, 5).toString();
      if (!found.equals(PROBED)) {
        throw new SQLException("its values differ from those over JDBC: " + found);
      }
      return new Login(session, traceId);
    } catch (SQLException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  @CanIgnoreReturnValue
  private static List<List<@Nullable Object>> rows(
      FlightSql.Session session, String sql, int columns) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Batches batches = session.query(sql, SETTING_UP)) {
      while (batches.next()) {
        for (int row = 0; row < batches.size(); row++) {
          rows.add(new ArrayList<>());
          for (int column = 0; column < columns; column++) {
            rows.get(rows.size() - 1).add(batches.cell(column, row));
          }
        }
      }
    } catch (DorisGraphException e) {
      throw new SQLException(e.detail(), e);
    }
    return rows;
  }

  /** A result that gives its session back, or ends it if it has not been read to its end. */
  private final class Borrowed implements Batches {
    private final Batches batches;
    private final Engine engine;
    private final Login login;

    private volatile boolean isFinished;

    Borrowed(Batches batches, Engine engine, Login login) {
      this.batches = batches;
      this.engine = engine;
      this.login = login;
    }

    @Override
    public boolean next() {
      isFinished = !batches.next();
      return !isFinished;
    }

    @Override
    public int size() {
      return batches.size();
    }

    @Override
    public @Nullable Object cell(int column, int row) {
      return batches.cell(column, row);
    }

    @Override
    public Batches unwrap() {
      return batches;
    }

    @Override
    public void close() {
      batches.close();
      if (isFinished) {
        giveBack(login);
      } else {
        abandon(engine, login);
      }
    }
  }
}
