package io.dorisgraph.internal.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks credentials on threads of its own, so that a flood of them holds up no traversal. */
public final class Logins implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
  private static final int THREADS = 4;
  private static final int MAX_WAITING = 1_024;
  private static final int WATCH_SECONDS = 5;
  private static final String BASIC = "Basic ";

  private final Optional<AccessControl> access;
  private final ExecutorService threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_WAITING),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-login-%d").build());

  private final Map<Runnable, Identity> watched = new ConcurrentHashMap<>();
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("dorisgraph-logins").build());

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until this is closed.
  public Logins(Optional<AccessControl> access) {
    this.access = access;
    if (access.isPresent()) {
      watcher.scheduleWithFixedDelay(
          this::endStaleLogins, WATCH_SECONDS, WATCH_SECONDS, TimeUnit.SECONDS);
    }
  }

  public static DorisGraphException missing() {
    return new DorisGraphException(
        ErrorCode.UNAUTHENTICATED, "this server needs a user's name and password");
  }

  public boolean areNeeded() {
    return access.isPresent();
  }

  /** The user that an Authorization header proves. */
  public CompletableFuture<Identity> basic(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return CompletableFuture.failedFuture(missing());
    }
    return check(Splitter.on(':').limit(2).splitToList(decode(header.substring(BASIC.length()))));
  }

  /** The user that a message of SASL's PLAIN mechanism proves. */
  public CompletableFuture<Identity> sasl(@Nullable Object message) {
    List<String> fields = Splitter.on('\0').splitToList(decode(String.valueOf(message)));
    return check(fields.subList(1, fields.size()));
  }

  public CompletableFuture<Identity> password(String user, String password) {
    return check(List.of(user, password));
  }

  /**
   * Tells of a login's end even if it makes no request, so that what it has under way can end too.
   *
   * @return what stops the watching
   */
  public Runnable watch(Identity identity, Runnable onEnd) {
    watched.put(onEnd, identity);
    return () -> watched.remove(onEnd);
  }

  @Override
  public void close() {
    watcher.shutdownNow();
    threads.shutdownNow();
  }

  private CompletableFuture<Identity> check(List<String> nameAndPassword) {
    try {
      return CompletableFuture.supplyAsync(
          () ->
              access
                  .filter(users -> nameAndPassword.size() == 2)
                  .flatMap(
                      users ->
                          Identity.logIn(users, nameAndPassword.get(0), nameAndPassword.get(1)))
                  .orElseThrow(Logins::refusal),
          threads);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(
          new DorisGraphException(
              ErrorCode.LIMIT_EXCEEDED, "too many logins are waiting; try again", e));
    }
  }

  private void endStaleLogins() {
    watched.forEach(
        (onEnd, identity) -> {
          try {
            if (identity.hasEnded()) {
              onEnd.run();
            }
          } catch (RuntimeException e) {
            // Its requests fail in the same way until the users can be read again.
            LOG.debug("A login could not be checked", e);
          }
        });
  }

  private static DorisGraphException refusal() {
    // Not even the name is logged, since people type their password there.
    LOG.debug("A login was refused");
    return new DorisGraphException(
        ErrorCode.UNAUTHENTICATED, "the user's name or password is wrong");
  }

  private static String decode(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64.strip()), UTF_8);
    } catch (IllegalArgumentException e) {
      return "";
    }
  }
}
