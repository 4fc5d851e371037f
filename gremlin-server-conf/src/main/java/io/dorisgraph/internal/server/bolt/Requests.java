package io.dorisgraph.internal.server.bolt;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.access.Identity;
import io.dorisgraph.internal.server.drivers.ClientVersion;
import io.dorisgraph.internal.server.request.Client;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.request.Request;
import io.dorisgraph.internal.server.request.Submission;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/** Makes the server's requests of one connection's queries and transactions. */
final class Requests {
  /** The database that programs name out of habit. */
  private static final String USUAL_DATABASE = "neo4j";

  private final Dispatcher dispatcher;
  private final Client client;
  private final long maxResultBytes;
  private @Nullable String user;

  /** The arguments of each request of the open transaction, if there is one. */
  private @Nullable Map<String, Object> transaction;

  private boolean hasRun;
  private final Stopwatch transactionAge = Stopwatch.createUnstarted();

  Requests(Dispatcher dispatcher, long maxResultBytes) {
    this.dispatcher = dispatcher;
    this.client = dispatcher.connectWithOwnSessions();
    this.maxResultBytes = maxResultBytes;
  }

  Client client() {
    return client;
  }

  void logIn(Identity identity) {
    user = identity.user();
    client.logIn(identity::roles);
  }

  boolean isInTransaction() {
    return transaction != null;
  }

  /**
   * The traversal source that a database's name stands for: a graph, {@code graph@world}, or a
   * world of the graph {@code g}.
   */
  String source(Map<?, ?> extra) {
    if (extra.get("imp_user") != null) {
      throw new DorisGraphException(
          ErrorCode.FORBIDDEN, "no user can stand in for another; log in as that one");
    }
    String name = extra.get("db") instanceof String given ? given : "";
    if (dispatcher.sources().stream()
        .anyMatch(graph -> name.equals(graph) || name.startsWith(graph + "@"))) {
      return name;
    }
    return name.isEmpty() || name.equals(USUAL_DATABASE)
        ? Request.DEFAULT_SOURCE
        : Request.DEFAULT_SOURCE + "@" + name;
  }

  void begin(Map<?, ?> extra) {
    Map<String, Object> arguments = arguments(extra);
    arguments.put(Tokens.ARGS_SESSION, UUID.randomUUID().toString());
    transaction = arguments;
    hasRun = false;
    transactionAge.reset().start();
    client.forgetEffects();
  }

  /** Takes the message's size, and how many bytes of earlier results are waiting. */
  CompletableFuture<Records> run(Structure message, int bytes, long waiting) {
    Map<String, Object> arguments =
        new HashMap<>(transaction == null ? arguments(message.map(2)) : transaction);
    arguments.put(Tokens.ARGS_LANGUAGE, Request.CYPHER);
    arguments.put(Tokens.ARGS_BINDINGS, requireNonNull(BoltValues.ofParameter(message.map(1))));
    if (transaction == null) {
      client.forgetEffects();
    } else {
      millisLeft(transaction).ifPresent(left -> arguments.put(Tokens.ARGS_EVAL_TIMEOUT, left));
    }
    hasRun = true;
    return submit(message.field(0, String.class), arguments, bytes, waiting);
  }

  /** A transaction whose commit has failed stays open until it is rolled back, which RESET does. */
  CompletableFuture<?> commit() {
    Map<String, Object> arguments = requireNonNull(transaction);
    var unused = millisLeft(arguments);
    return hasRun
        ? submit(
            "g.tx().commit()",
            Maps.filterKeys(arguments, Set.of(Tokens.ARGS_ALIASES, Tokens.ARGS_SESSION)::contains),
            0,
            0)
        : CompletableFuture.completedFuture(null);
  }

  /** Drops what the transaction has not committed. It needs no worker, so it cannot be refused. */
  void end() {
    if (transaction != null && hasRun) {
      client.closeSession(String.valueOf(transaction.get(Tokens.ARGS_SESSION)));
    }
    transaction = null;
  }

  /** A transaction's timeout is for all of it. This throws once that has passed. */
  private Optional<Long> millisLeft(Map<String, Object> arguments) {
    if (!(arguments.get(Tokens.ARGS_EVAL_TIMEOUT) instanceof Long timeout) || timeout <= 0) {
      return Optional.empty();
    }
    long left = timeout - transactionAge.elapsed().toMillis();
    if (left <= 0) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "the transaction took more than its timeout of " + timeout + " ms",
          new TimeoutException());
    }
    return Optional.of(left);
  }

  private Map<String, Object> arguments(Map<?, ?> extra) {
    Map<String, Object> arguments =
        new HashMap<>(
            Map.of(
                Tokens.ARGS_ALIASES,
                Map.of(Request.DEFAULT_SOURCE, source(extra)),
                Request.READ_ONLY,
                "r".equals(extra.get("mode"))));
    if (extra.get("tx_timeout") instanceof Long millis) {
      arguments.put(Tokens.ARGS_EVAL_TIMEOUT, millis);
    }
    return arguments;
  }

  private CompletableFuture<Records> submit(
      String text, Map<String, Object> arguments, int bytes, long waiting) {
    RequestMessage.Builder builder =
        RequestMessage.build(Tokens.OPS_EVAL).addArg(Tokens.ARGS_GREMLIN, text);
    arguments.forEach(builder::addArg);
    RequestMessage message = builder.create();
    Author author = new Author(user, message.getRequestId().toString());
    BoltReply reply = new BoltReply(waiting, maxResultBytes);
    dispatcher.submit(
        client,
        new Submission(message, bytes, ClientVersion.ofRequest(""), null),
        () -> author,
        reply);
    return reply.outcome;
  }
}
