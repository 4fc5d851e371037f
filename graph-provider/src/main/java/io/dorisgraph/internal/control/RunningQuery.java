package io.dorisgraph.internal.control;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.row.Author;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A request, from its arrival to its answer. Cancelling interrupts its thread, which stops both
 * TinkerPop's steps and the engine's statement, and never what that thread does afterwards.
 */
public final class RunningQuery {
  private static final int STATEMENTS_KEPT = 10;
  private static final int CHARACTERS_SHOWN = 10_000;

  /** How long a request that was cancelled during a write may take to report that write. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private enum State {
    WAITING,
    RUNNING,
    /** It is committing or answering, or has been abandoned. */
    BEYOND_RECALL
  }

  private final String id = UUID.randomUUID().toString();
  private final long arrival = System.nanoTime();
  private final Trace trace = new Trace(STATEMENTS_KEPT);
  private final Trace commitTrace = new Trace(STATEMENTS_KEPT);
  private final Author author;
  private final @Nullable String name;
  private final Supplier<String> text;
  private final Consumer<DorisGraphException> abandon;
  private volatile String progress = "";
  private State state = State.WAITING;
  private @Nullable Thread worker;
  private @Nullable DorisGraphException reason;

  /** Takes what its client calls it, and what to do if it is cancelled before it has begun. */
  public RunningQuery(
      Author author,
      @Nullable String name,
      Supplier<String> text,
      Consumer<DorisGraphException> abandon) {
    this.author = author;
    this.name = name;
    this.text = text;
    this.abandon = abandon;
  }

  /** As much of a traversal or a statement as a list or a log shows. */
  public static String shorten(String text) {
    return Ascii.truncate(text, CHARACTERS_SHOWN, "...");
  }

  public String id() {
    return id;
  }

  /** Anyone may choose any name, so a name counts only for the user who chose it. */
  public boolean isCalled(String idOrName, @Nullable String user) {
    return id.equals(idOrName) || (idOrName.equals(name) && Objects.equals(user, author.user()));
  }

  public Author author() {
    return author;
  }

  public String text() {
    return shorten(text.get());
  }

  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - arrival);
  }

  long arrival() {
    return arrival;
  }

  public Trace trace() {
    return trace;
  }

  /** The statements of its commits, which may hold other users' writes. */
  public Trace commitTrace() {
    return commitTrace;
  }

  /** The context that it runs in. */
  public QueryContext context(Caller caller) {
    return new QueryContext(
        caller,
        List.of(trace),
        List.of(commitTrace),
        () -> reason().isPresent(),
        this::deferCancel,
        text -> progress = text);
  }

  /** How far an algorithm of it has come, if one is running. */
  public Optional<String> progress() {
    return Optional.of(progress).filter(text -> !text.isEmpty());
  }

  public synchronized boolean isWaiting() {
    return state == State.WAITING;
  }

  public synchronized boolean isOnThisThread() {
    return worker == Thread.currentThread();
  }

  /** Why it was cancelled, if it was. */
  public synchronized Optional<DorisGraphException> reason() {
    return Optional.ofNullable(reason);
  }

  /**
   * Makes this thread its worker, at first or after {@link #seal}, unless it has been cancelled.
   */
  public synchronized boolean begin() {
    if (reason == null) {
      state = State.RUNNING;
      worker = Thread.currentThread();
    }
    return reason == null;
  }

  /** From now on nothing interrupts the worker, which calls this. */
  public synchronized void seal() {
    state = State.BEYOND_RECALL;
    Thread.interrupted();
  }

  /** Gives false if it is too late, unless the request is run again. */
  @CanIgnoreReturnValue
  public boolean cancel(DorisGraphException why) {
    synchronized (this) {
      reason = requireNonNullElse(reason, why);
      if (state == State.BEYOND_RECALL) {
        return false;
      } else if (state == State.RUNNING) {
        requireNonNull(worker).interrupt();
        return true;
      }
      state = State.BEYOND_RECALL;
    }
    abandon.accept(why);
    return true;
  }

  /** Takes back the worker's interrupt, and repeats it if the request does not end soon. */
  private synchronized void deferCancel() {
    Thread.interrupted();
    DorisGraphException why = reason;
    if (why != null) {
      CompletableFuture.delayedExecutor(GRACE.toMillis(), TimeUnit.MILLISECONDS)
          .execute(() -> cancel(why));
    }
  }
}
