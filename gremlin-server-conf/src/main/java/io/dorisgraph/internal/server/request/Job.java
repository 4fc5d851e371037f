package io.dorisgraph.internal.server.request;

import com.google.common.base.Ascii;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.control.RunningQuery;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.translator.GroovyTranslator;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One request, on its way through a worker to its answer. */
final class Job implements HeapWatch.Holder {
  private static final Logger LOG = LoggerFactory.getLogger(Job.class);

  /** The threads that list and cancel are few, and anyone can add steps to such a call. */
  private static final long CONTROL_MILLIS = 5_000;

  /** The transaction that a job runs in. */
  interface Scope {
    /** Evaluates the job, sees to its writes, and gives what sends its answer. */
    Runnable run(Job job);
  }

  final Request request;
  final ServedGraph served;
  final Workspace workspace;
  final Caller caller;
  final RunningQuery query;
  final Reply reply;

  private final List<Consumer<Optional<Failure>>> listeners = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> answered = new CompletableFuture<>();
  private final QueryContext context;
  private final long usualTimeout;
  private final Deadline deadline;
  private final Evaluation evaluation;
  private final AllocationMeter allocation = new AllocationMeter();

  Job(
      Request request,
      ServedGraph served,
      Caller caller,
      Reply reply,
      ServerSettings settings,
      ScheduledExecutorService timer) {
    this.request = request;
    this.served = served;
    this.caller = caller;
    this.reply = reply;
    this.query =
        new RunningQuery(
            caller.author(), request.name(), () -> text(request, settings), this::fail);
    this.context = query.context(caller);
    this.workspace = served.workspace().with(context);
    this.usualTimeout = settings.evaluationTimeout;
    this.deadline =
        new Deadline(
            query, timer, request.isControl() ? CONTROL_MILLIS : settings.maxEvaluationTimeout);
    this.evaluation = new Evaluation(request, settings, deadline::set);
  }

  /** Has the listener told of the failure, if there is one, just before the client is. */
  void whenDone(Consumer<Optional<Failure>> listener) {
    listeners.add(listener);
  }

  CompletableFuture<Void> answered() {
    return answered;
  }

  /** From now on others can find and cancel it, so its listeners must be there. */
  void open() {
    served.queries().add(query);
    deadline.set(usualTimeout);
    evaluation.takeOptions(request.options());
  }

  void run(Scope scope) {
    if (!query.begin()) {
      return;
    }
    allocation.start();
    Runnable answer;
    try {
      caller.checkLogin();
      answer = context.run(() -> scope.run(this));
    } catch (RuntimeException | Error e) {
      query.seal();
      fail(e);
      return;
    }
    finish(Optional.empty(), answer);
  }

  /**
   * Runs the traversal. Afterwards it holds no connection, and nothing can interrupt its commit.
   */
  Runnable evaluate() {
    Runnable answer;
    try {
      answer =
          reply.end(
              evaluation.run(
                  graph(),
                  reply::addAll,
                  batch -> {
                    reply.add(batch);
                    allocation.noteDelivery();
                  }));
    } catch (RuntimeException e) {
      // An engine's failure may have to say that a commit's outcome is open.
      boolean matters = Failure.of(e).code().equals(Optional.of(ErrorCode.ENGINE_UNAVAILABLE));
      throw query
          .reason()
          .filter(reason -> !matters)
          .<RuntimeException>map(reason -> reason)
          .orElse(e);
    } finally {
      query.seal();
      served.store().tables().engine().closeOwnResults();
    }
    // What has taken effect must not seem to have failed, but nothing more may be committed.
    if (query.reason().isPresent()
        && (!caller.hasLastingEffects()
            || workspace.transaction().state().filter(open -> open.writes() > 0).isPresent())) {
      throw query.reason().get();
    }
    return answer;
  }

  /** A transaction must be able to end even where its world has gone. */
  private Graph graph() {
    String world = request.source().world();
    return world == null || request.ending() != Request.Ending.NONE
        ? workspace.graph()
        : workspace.inWorld(world).graph();
  }

  @Override
  public long weight() {
    return allocation.weight();
  }

  @Override
  public CompletableFuture<?> evict(DorisGraphException why) {
    query.cancel(why);
    return answered;
  }

  private void fail(Throwable thrown) {
    Failure failure = Failure.of(thrown);
    LOG.atLevel(isUnexpected(failure) ? Level.WARN : Level.DEBUG)
        .setCause(thrown)
        .log("A request failed");
    finish(Optional.of(failure), () -> reply.fail(failure));
  }

  /**
   * Whether it is the server's fault. TinkerPop reports a user's mistakes without an error code.
   */
  private static boolean isUnexpected(Failure failure) {
    Throwable cause = failure.cause();
    if (failure.code().isPresent()
        || cause instanceof IllegalArgumentException
        || cause instanceof NoSuchElementException) {
      return false;
    }
    return cause instanceof Error
        || Stream.of(cause.getStackTrace())
            .map(StackTraceElement::getClassName)
            .filter(
                name ->
                    name.startsWith("io.dorisgraph.") || name.startsWith("org.apache.tinkerpop."))
            .limit(1)
            .noneMatch(name -> name.startsWith("org.apache.tinkerpop."));
  }

  private void finish(Optional<Failure> failure, Runnable answer) {
    deadline.clear();
    served.queries().remove(query);
    listeners.forEach(listener -> attempt(() -> listener.accept(failure)));
    attempt(answer);
    answered.complete(null);
  }

  /** Each step of the end gives something back, so none may keep the others from running. */
  private static void attempt(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      LOG.warn("A request did not end cleanly", e);
    }
  }

  private static String text(Request request, ServerSettings settings) {
    if (!(request.gremlin() instanceof Bytecode bytecode)) {
      return request.gremlin().toString();
    }
    try {
      BytecodeGuard.inspect(bytecode, settings.maxNesting);
      return request.ending() == Request.Ending.NONE
          ? GroovyTranslator.of(Request.DEFAULT_SOURCE).translate(bytecode).getScript()
          : "g.tx()." + Ascii.toLowerCase(request.ending().name()) + "()";
    } catch (RuntimeException e) {
      return "(bytecode that is not valid)";
    }
  }
}
