package io.dorisgraph.internal.context;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a request carries with it. It is passed along with the graph that the request works on, and
 * roles are only ever checked against that value.
 *
 * <p>Statements are also sent from deep in the store, where no request is in reach. For those,
 * {@link #run} binds the context to the thread.
 *
 * @param traces record the statements that the request's own thread sends
 * @param commitTraces record the statements of its commits. A commit may hold other users' writes,
 *     so these are for the operator only.
 * @param isCancelled ends the waiting for a fault to pass. A commit is never interrupted, since its
 *     outcome must be known, so this is how a deadline reaches it. Any thread may evaluate it.
 * @param deferCancel is run by the request's own thread after a write that cannot be undone. A
 *     cancel that came during that write must not make it seem to have failed.
 * @param progress is told, by any thread, how far a long computation has come; at its end, nothing
 */
public record QueryContext(
    Caller caller,
    List<Trace> traces,
    List<Trace> commitTraces,
    BooleanSupplier isCancelled,
    Runnable deferCancel,
    Consumer<String> progress) {
  /** Has no rights. */
  public static final QueryContext NONE = of(Caller.NOBODY);

  private static final ThreadLocal<QueryContext> BOUND = ThreadLocal.withInitial(() -> NONE);

  public static QueryContext of(Caller caller) {
    return of(caller, List.of(), List.of(), () -> false);
  }

  /** A context that shows no progress, and forgets an interrupt once a write has taken effect. */
  public static QueryContext of(
      Caller caller, List<Trace> traces, List<Trace> commitTraces, BooleanSupplier isCancelled) {
    return new QueryContext(
        caller, traces, commitTraces, isCancelled, Thread::interrupted, text -> {});
  }

  /** The context that is bound to this thread, or else {@link #NONE}. */
  public static QueryContext bound() {
    return BOUND.get();
  }

  /** Runs the work, and also records its statements in the trace. */
  public static <R> R traced(Trace trace, Supplier<R> work) {
    QueryContext outer = bound();
    List<Trace> all = ImmutableList.<Trace>builder().addAll(outer.traces).add(trace).build();
    return new QueryContext(
            outer.caller,
            all,
            outer.commitTraces,
            outer.isCancelled,
            outer.deferCancel,
            outer.progress)
        .run(work);
  }

  /** Makes the rest of this thread's {@link #run} wait out faults even if it is cancelled. */
  public static void ignoreCancellation() {
    QueryContext old = bound();
    BOUND.set(
        new QueryContext(
            old.caller, old.traces, old.commitTraces, () -> false, old.deferCancel, old.progress));
  }

  /** Runs the work with this context bound to the thread. */
  @CanIgnoreReturnValue
  public <R> R run(Supplier<R> work) {
    QueryContext outer = bound();
    BOUND.set(this);
    try {
      return work.get();
    } finally {
      BOUND.set(outer);
    }
  }

  public QueryContext withProgress(Consumer<String> listener) {
    return new QueryContext(caller, traces, commitTraces, isCancelled, deferCancel, listener);
  }

  /** Adds a statement to each trace. */
  public Trace.Entry record(String sql) {
    Trace.Entry entry = new Trace.Entry(sql);
    traces.forEach(trace -> trace.add(entry));
    return entry;
  }
}
