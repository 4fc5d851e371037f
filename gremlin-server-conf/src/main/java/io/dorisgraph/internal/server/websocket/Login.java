package io.dorisgraph.internal.server.websocket;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.server.access.Identity;
import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/**
 * Holds a connection's requests back until its user has logged in, by SASL or with a header of the
 * handshake. All of it runs on the connection's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each outcome goes to the client.
final class Login {
  /** A driver without credentials never answers the challenge. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private enum State {
    NEW,
    CHALLENGED,
    CHECKING,
    REFUSED,
    DONE
  }

  private record Held(WebSocketReply reply, Consumer<@Nullable String> next) {}

  private final Logins logins;
  private final EventExecutor loop;
  private final ServerSettings settings;
  private final Consumer<Identity> onLogin;
  private final List<Held> held = new ArrayList<>();
  private long heldBytes;
  private State state;
  private @Nullable String user;

  /** Checks what the client has sent. It is kept after a refusal, whose cause may pass. */
  private Supplier<CompletableFuture<Identity>> credentials =
      () -> CompletableFuture.failedFuture(Logins.missing());

  /** Takes whom to tell of the login, before any request goes on. */
  Login(Logins logins, EventExecutor loop, ServerSettings settings, Consumer<Identity> onLogin) {
    this.logins = logins;
    this.loop = loop;
    this.settings = settings;
    this.onLogin = onLogin;
    this.state = logins.areNeeded() ? State.NEW : State.DONE;
  }

  void byHeader(@Nullable String header) {
    if (state == State.NEW && header != null) {
      check(() -> logins.basic(header));
    }
  }

  /** The answer goes to the requests that have been held, unless the client logs in unasked. */
  void bySasl(@Nullable Object message, WebSocketReply reply) {
    if (state == State.DONE || state == State.CHECKING) {
      return;
    } else if (state == State.NEW) {
      held.add(new Held(reply, unused -> reply.send(ResponseStatusCode.NO_CONTENT)));
    }
    check(() -> logins.sasl(message));
  }

  /** Goes on with the connection's user, who is null where there are none. */
  void then(int bytes, WebSocketReply reply, Consumer<@Nullable String> next) {
    if (state == State.DONE) {
      next.accept(user);

    } else if (held.size() > settings.maxWorkQueueSize + settings.gremlinPool
        || heldBytes > settings.maxContentLength) {
      reply.fail(
          Failure.of(
              new DorisGraphException(
                  ErrorCode.LIMIT_EXCEEDED,
                  "too many requests came before the login; wait for a first answer")));
    } else {
      held.add(new Held(reply, next));
      heldBytes += bytes;
      if (state == State.NEW) {
        challenge(reply);
      } else if (state == State.REFUSED) {
        // The Java driver cannot take a second challenge.
        check(credentials);
      }
    }
  }

  private void challenge(WebSocketReply reply) {
    state = State.CHALLENGED;
    reply.send(ResponseStatusCode.AUTHENTICATE);
    loop.schedule(
        () -> {
          if (state == State.CHALLENGED) {
            settle(null, Logins.missing());
          }
        },
        PATIENCE.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  private void check(Supplier<CompletableFuture<Identity>> given) {
    state = State.CHECKING;
    credentials = given;
    given.get().whenCompleteAsync(this::settle, loop);
  }

  private void settle(@Nullable Identity identity, @Nullable Throwable failure) {
    state = failure == null ? State.DONE : State.REFUSED;
    if (identity != null) {
      user = identity.user();
      onLogin.accept(identity);
    }
    List<Held> waiting = List.copyOf(held);
    held.clear();
    heldBytes = 0;
    for (Held request : waiting) {
      if (failure == null) {
        request.next().accept(user);
      } else {
        request.reply().fail(Failure.of(failure));
      }
    }
  }
}
