package io.dorisgraph.internal.server.bolt;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.server.access.Logins;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What each of a client's messages means. It takes one at a time, on the connection's event loop.
 */
final class Conversation {
  static final int GOODBYE = 0x02;
  static final int RESET = 0x0F;
  private static final int HELLO = 0x01;
  private static final int RUN = 0x10;
  private static final int BEGIN = 0x11;
  private static final int COMMIT = 0x12;
  private static final int ROLLBACK = 0x13;
  private static final int DISCARD = 0x2F;
  private static final int PULL = 0x3F;
  private static final int TELEMETRY = 0x54;
  private static final int ROUTE = 0x66;
  private static final int LOGON = 0x6A;
  static final int LOGOFF = 0x6B;

  /** The Java driver talks only to a server whose name begins like this. */
  private static final String AGENT =
      "Neo4j/5.26.0 DorisGraph/"
          + requireNonNullElse(
              Conversation.class.getPackage().getImplementationVersion(), "development");

  private static final int MAX_OPEN_RESULTS = 100;
  private static final long ROUTE_SECONDS = 300;

  /** The way back to the client. */
  interface Peer {
    Executor loop();

    /** Whether the login is a message of its own, and no part of HELLO. */
    boolean hasLogon();

    /** Sends so many of the records, as fast as the client reads. */
    CompletableFuture<?> send(Records records, long count);

    void close();
  }

  private final Peer peer;
  private final Requests requests;
  private final Logins logins;
  private final TreeMap<Long, Records> results = new TreeMap<>();
  private Runnable stopWatching = () -> {};
  private long lastResult = -1;
  private String database = "";
  private boolean hasSaidHello;
  private boolean isLoggedIn;
  private boolean isClosed;

  Conversation(Peer peer, Requests requests, Logins logins) {
    this.peer = peer;
    this.requests = requests;
    this.logins = logins;
  }

  boolean isLoggedIn() {
    return isLoggedIn;
  }

  boolean hasResults() {
    return !results.isEmpty();
  }

  /**
   * Whether the transaction has stored nothing, as it does when it calls a procedure that writes.
   */
  boolean canBeRepeated() {
    return !requests.client().hasLastingEffects();
  }

  /** Gives what its SUCCESS says. It may also throw at once. */
  CompletableFuture<Map<String, ?>> answer(Structure message, int bytes) {
    if (!isLoggedIn) {
      return greet(message);
    }
    return switch (message.tag()) {
      case RUN -> run(message, bytes);
      case PULL, DISCARD -> take(message.map(0), message.tag() == PULL);
      case BEGIN -> {
        checkIsIdle();
        requests.begin(message.map(0));
        database = database(message.map(0));
        yield nothing();
      }
      case COMMIT, ROLLBACK, RESET -> {
        check(message.tag() == RESET || requests.isInTransaction(), "no transaction is open");
        dropResults();
        CompletableFuture<?> committed = message.tag() == COMMIT ? requests.commit() : nothing();
        yield then(
            committed,
            unused -> {
              requests.end();
              return Map.of();
            });
      }
      case ROUTE -> CompletableFuture.completedFuture(Map.of("rt", routes(message)));
      case LOGOFF -> {
        // If it fails now, that closes the connection.
        isLoggedIn = false;
        checkIsIdle();
        stopWatching.run();
        yield nothing();
      }
      case TELEMETRY -> nothing();
      default -> throw PackStream.malformed("it is of no kind that can come now");
    };
  }

  /** Ends the query that is running, if one is. */
  void interrupt() {
    requests.client().cancel("its connection was reset");
  }

  void close() {
    isClosed = true;
    stopWatching.run();
    requests.client().close();
    dropResults();
  }

  private CompletableFuture<Map<String, ?>> greet(Structure message) {
    check(
        message.tag() == (hasSaidHello ? LOGON : HELLO),
        "a connection begins with HELLO and LOGON");
    Map<String, ?> greeting =
        hasSaidHello
            ? Map.of()
            : Map.of("server", AGENT, "connection_id", "bolt-" + UUID.randomUUID());
    boolean logsIn = hasSaidHello || !peer.hasLogon();
    Map<?, ?> token = message.map(0);
    hasSaidHello = true;
    if (!logsIn || !logins.areNeeded()) {
      isLoggedIn = logsIn;
      return CompletableFuture.completedFuture(greeting);
    }
    if (!("basic".equals(token.get("scheme"))
        && token.get("principal") instanceof String user
        && token.get("credentials") instanceof String password)) {
      throw Logins.missing();
    }
    return then(
        logins.password(user, password),
        identity -> {
          requests.logIn(identity);
          stopWatching = isClosed ? () -> {} : logins.watch(identity, peer::close);
          isLoggedIn = true;
          return greeting;
        });
  }

  private CompletableFuture<Map<String, ?>> run(Structure message, int bytes) {
    if (!requests.isInTransaction()) {
      checkIsIdle();
      database = database(message.map(2));
    } else if (results.size() == MAX_OPEN_RESULTS) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "a transaction may have "
              + MAX_OPEN_RESULTS
              + " results that have not been read to their ends");
    }
    Stopwatch watch = Stopwatch.createStarted();
    return then(
        requests.run(message, bytes, results.values().stream().mapToLong(Records::bytes).sum()),
        records -> {
          results.put(++lastResult, records);
          if (isClosed) {
            dropResults();
          }
          return Map.of(
              "fields",
              records.columns(),
              "t_first",
              watch.elapsed().toMillis(),
              "qid",
              lastResult);
        });
  }

  /** A number of -1 means all, and a query's id of -1 the last. */
  private CompletableFuture<Map<String, ?>> take(Map<?, ?> wanted, boolean sends) {
    long id = wanted.get("qid") instanceof Long given && given >= 0 ? given : lastResult;
    long count = wanted.get("n") instanceof Long given && given > 0 ? given : Long.MAX_VALUE;
    Records records = results.get(id);
    check(records != null, "there is no such result");
    requireNonNull(records).skip(sends ? 0 : count);
    return then(
        peer.send(records, sends ? count : 0),
        unused -> {
          if (records.hasNext()) {
            return Map.of("has_more", true);
          }
          results.remove(id);
          records.close();
          return ImmutableMap.<String, Object>builder()
              .putAll(records.summary())
              .put("t_last", 0L)
              .put("db", database)
              .buildOrThrow();
        });
  }

  /** This one server does everything, at the address by which the client has reached it. */
  private Map<String, ?> routes(Structure message) {
    check(message.map(0).get("address") instanceof String, "ROUTE names no address");

    return Map.of(
        "ttl",
        ROUTE_SECONDS,
        "db",
        database(message.map(2)),
        "servers",
        Stream.of("WRITE", "READ", "ROUTE")
            .map(role -> Map.of("role", role, "addresses", List.of(message.map(0).get("address"))))
            .toList());
  }

  /** The name by which the client knows it. */
  private String database(Map<?, ?> extra) {
    String source = requests.source(extra);
    return extra.get("db") instanceof String named && !named.isEmpty() ? named : source;
  }

  private void dropResults() {
    results.values().forEach(Records::close);
    results.clear();
  }

  private void checkIsIdle() {
    check(
        !requests.isInTransaction() && results.isEmpty(),
        "a transaction or a result is still open");
  }

  private static void check(boolean holds, String problem) {
    if (!holds) {
      throw PackStream.malformed(problem);
    }
  }

  private <T> CompletableFuture<Map<String, ?>> then(
      CompletableFuture<T> first, Function<T, Map<String, ?>> next) {
    return first.thenApplyAsync(next, peer.loop());
  }

  private static CompletableFuture<Map<String, ?>> nothing() {
    return CompletableFuture.completedFuture(Map.of());
  }
}
