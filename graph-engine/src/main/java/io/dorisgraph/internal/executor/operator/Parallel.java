package io.dorisgraph.internal.executor.operator;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Gate;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.executor.runtime.RowBuffer;
import io.dorisgraph.internal.executor.runtime.Sink;
import io.dorisgraph.internal.executor.runtime.Trail;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Runs some operators on all cores. It cuts a run of vertices into morsels, and works through them.
 * If that takes long, other threads join in, each with operators and a barrier of its own.
 *
 * @param body operators that treat each row on its own
 * @param barrier opens a {@link Mergeable}
 * @param barrierCopy opens the same for another thread, which passes nothing on
 */
public record Parallel(Operator body, Operator barrier, Operator barrierCopy) implements Operator {
  /** Waking a thread, and giving it operators, would be a large part of less. */
  private static final long ALONE_NANOS = 150_000;

  private static final int MIN_VERTICES = 8;
  private static final int MORSELS = 128;

  /** Sends some of the run's vertices to a sink. */
  private interface Morsels {
    boolean send(Sink sink, int from, int to);
  }

  /** The operators of one thread. */
  private record Lane(Sink start, Mergeable barrier) {}

  /**
   * The threads that are helping just now. A regular expression can be ended only by an interrupt.
   */
  private static final class HelperThreads {
    private final Set<Thread> threads = new HashSet<>();
    private boolean isCancelled;

    void run(Runnable task) {
      enter();
      try {
        task.run();
      } finally {
        leave();
      }
    }

    synchronized void interruptAll() {
      isCancelled = true;
      threads.forEach(Thread::interrupt);
    }

    private synchronized void enter() {
      threads.add(Thread.currentThread());
      if (isCancelled) {
        Thread.currentThread().interrupt();
      }
    }

    /** The interrupt was meant for this task, and not for the pool's next. */
    private synchronized void leave() {
      threads.remove(Thread.currentThread());
      Thread.interrupted();
    }
  }

  @Override
  public Sink open(Execution execution, Sink next) {
    Lane own = lane(execution, barrier, next);
    return new Sink() {
      @Override
      public boolean object(@Nullable Object object, Trail trail, long bulk) {
        return own.start.object(object, trail, bulk);
      }

      @Override
      public boolean vertex(int vertex, Trail trail, long bulk) {
        return own.start.vertex(vertex, trail, bulk);
      }

      @Override
      public boolean vertices(int[] vertices, int from, int to, Trail trail, long bulk) {
        return share(
            execution,
            own,
            from,
            to,
            (sink, start, end) -> sink.vertices(vertices, start, end, trail, bulk));
      }

      @Override
      public boolean frontier(int[] vertices, int from, int to, Trail trail, long[] bulks) {
        return share(
            execution,
            own,
            from,
            to,
            (sink, start, end) -> sink.frontier(vertices, start, end, trail, bulks));
      }

      @Override
      public void end() {
        own.start.end();
        own.barrier.end();
      }
    };
  }

  private Lane lane(Execution execution, Operator last, Sink next) {
    Mergeable sink = (Mergeable) last.open(execution, next);
    return new Lane(body.open(execution, new Gate(sink)), sink);
  }

  private boolean share(Execution execution, Lane own, int from, int to, Morsels morsels) {
    if (to - from < MIN_VERTICES) {
      return morsels.send(own.start, from, to);
    }
    int length = Math.max(1, (to - from) / MORSELS);
    AtomicInteger position = new AtomicInteger(from);
    Predicate<Lane> sendNext =
        lane -> {
          int start = position.getAndAdd(length);
          return start < to && morsels.send(lane.start, start, Math.min(to, start + length));
        };
    long begun = System.nanoTime();
    // Threads join only if as much work is left as has taken this long.
    while (System.nanoTime() - begun < ALONE_NANOS || position.get() - from > (to - from) / 2) {
      if (!sendNext.test(own)) {
        return true;
      }
    }
    together(execution, own, sendNext);
    return true;
  }

  private void together(Execution execution, Lane own, Predicate<Lane> sendNext) {
    List<CompletableFuture<Lane>> helpers = new ArrayList<>();
    HelperThreads threads = new HelperThreads();
    for (boolean started = true; started; ) {
      CompletableFuture<Lane> helper = new CompletableFuture<>();
      started =
          execution
                  .resources()
                  .tryStart(() -> threads.run(() -> help(execution.fork(), sendNext, helper)))
              && helpers.add(helper);
    }
    try {
      while (sendNext.test(own)) {
        execution.work(1);
      }
      for (CompletableFuture<Lane> helper : helpers) {
        own.barrier.absorb(await(helper).barrier);
      }
    } catch (RuntimeException | Error e) {

      // They must not outlast the run, whose memory they hold.
      threads.interruptAll();
      helpers.forEach(helper -> helper.exceptionally(failure -> own).join());
      throw e;
    }
  }

  private void help(
      Execution execution, Predicate<Lane> sendNext, CompletableFuture<Lane> outcome) {
    try {
      Lane lane = lane(execution, barrierCopy, new RowBuffer(execution, 0));
      while (sendNext.test(lane)) {
        execution.work(1);
      }
      lane.start.end();
      outcome.complete(lane);
    } catch (RuntimeException | Error e) {
      outcome.completeExceptionally(e);
    }
  }

  private static Lane await(CompletableFuture<Lane> helper) {
    try {
      return helper.get();
    } catch (InterruptedException e) {
      throw new TraversalInterruptedException();
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }
}
