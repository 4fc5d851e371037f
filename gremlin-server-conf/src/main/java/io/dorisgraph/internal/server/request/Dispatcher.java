package io.dorisgraph.internal.server.request;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.math.IntMath;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.control.RunningQuery;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.value.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** Admits requests, and gives each a thread. It never blocks, so an event loop may call it. */
public final class Dispatcher {
  private static final int CONTROL_THREADS = 2;

  /** One is left for deadlines while the heap is watched and the engine is swept. */
  private static final int TIMER_THREADS = 3;

  private static final int MAX_CONTROL_REQUESTS = 64;
  private static final int SMALL_REQUEST_BYTES = 16 << 10;
  private static final int REQUESTS_SHARE = 16;
  private static final Duration SWEEP = Duration.ofMillis(250);
  private static final Duration UNWINDING = Duration.ofSeconds(10);

  /** Scripts of some hundred steps in a row need this much. */
  private static final long STACK_BYTES = 4 << 20;

  /** Threads, and permits for the requests that run on them or wait for them. */
  private record Lane(ExecutorService threads, Semaphore places) {
    Lane(String name, int threads, int places) {
      this(Executors.newFixedThreadPool(threads, daemons(name)), new Semaphore(places));
    }
  }

  private final ServerSettings settings;
  private final ImmutableMap<String, ServedGraph> graphs;
  private final Optional<AccessControl> access;
  private final Lane workers;
  private final Lane control = new Lane("control", CONTROL_THREADS, MAX_CONTROL_REQUESTS);
  private final ExecutorService blockingTasks = Executors.newCachedThreadPool(daemons("blocking"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(TIMER_THREADS, daemons("timer"));
  private final Set<Job> jobs = ConcurrentHashMap.newKeySet();
  private final Sessions sessions;
  private final Meters meters;
  private final SlowLog slowLog;
  private volatile boolean stopping;

  /** Takes the graphs by the names of their traversal sources. */
  public Dispatcher(
      ServerSettings settings,
      Map<String, ? extends Graph> graphs,
      Optional<AccessControl> access) {
    this.settings = settings;
    // One graph may be served under several names.
    Map<Graph, ServedGraph> served =
        Maps.toMap(ImmutableSet.<Graph>copyOf(graphs.values()), ServedGraph::of);
    this.graphs =
        ImmutableMap.copyOf(
            Maps.transformValues(graphs, graph -> requireNonNull(served.get(graph))));
    this.access = access;
    this.workers =
        new Lane(
            "worker",
            settings.gremlinPool,
            IntMath.saturatedAdd(settings.gremlinPool, settings.maxWorkQueueSize));
    this.sessions = new Sessions(settings, workers.threads(), blockingTasks);
    this.meters = new Meters(this.graphs, jobs, sessions);
    this.slowLog = new SlowLog(settings.slowQueryTime);
    timer.setRemoveOnCancelPolicy(true);
    every(SWEEP, sessions::expireIdle);
    every(SessionMarks.SWEEP, this::sweepMarks);
    every(
        HeapWatch.PERIOD,
        new HeapWatch(
            settings.maxHeapPercent,
            () -> Stream.concat(jobs.stream(), sessions.all().stream()),
            () -> this.graphs.values().forEach(graph -> graph.workspace().clearPrefetched())));
  }

  public Client connect() {
    return new Client(sessions, false);
  }

  /** For a client whose sessions end with its connection, so that none need be remembered. */
  public Client connectWithOwnSessions() {
    return new Client(sessions, true);
  }

  /** Sees to it that the reply gets either an end or a failure. */
  public void submit(Client client, Submission submission, Supplier<Author> author, Reply reply) {
    if (client.isClosed()) {
      return;
    }
    try {
      Request request = Request.of(submission, graphs.keySet(), settings.maxParameters);
      String graph = request.source().graph();
      start(
          new Job(
              request, graph(graph), client.caller(author.get(), graph), reply, settings, timer),
          client);
    } catch (RuntimeException e) {
      Failure failure = Failure.of(e);
      meters.countRefusal(failure);
      reply.fail(failure);
    }
  }

  /** The names of the graphs. */
  public Set<String> sources() {
    return graphs.keySet();
  }

  public Store store(String source) {
    return graph(source).store();
  }

  /** The graph of a traversal source, with the user's rights. */
  public Graph graph(String source, Author author) {
    return graph(source).workspace().with(QueryContext.of(caller(author, source))).graph();
  }

  private ServedGraph graph(String source) {
    return Optional.ofNullable(graphs.get(source))
        .orElseThrow(
            () ->
                new DorisGraphException(
                    ErrorCode.INVALID_ARGUMENT,
                    "there is no traversal source %s; use one of %s"
                        .formatted(
                            Texts.quote(source),
                            graphs.keySet().stream().map(Texts::quote).collect(joining(", ")))));
  }

  public List<Store> stores() {
    return graphs.values().stream().map(ServedGraph::store).toList();
  }

  public Caller caller(Author author, String source) {
    return access
        .map(users -> Caller.of(author, users, source))
        .orElseGet(() -> Caller.unrestricted(author));
  }

  /** The user's own in every graph, and everyone's in a graph that the user is an admin of. */
  public List<RunningQuery> queriesShownTo(@Nullable String user) {
    Author author = new Author(user, null);
    return graphs.keySet().stream()
        .flatMap(source -> graph(source).queries().shownTo(caller(author, source)).stream())
        .distinct()
        .toList();
  }

  /** For work that blocks and is no traversal. */
  public Executor blockingTasks() {
    return blockingTasks;
  }

  /** Completes once a request that came now would have got a worker. */
  public CompletableFuture<Void> whenWorkerIsFree() {
    return CompletableFuture.runAsync(() -> {}, workers.threads());
  }

  public Meters meters() {
    return meters;
  }

  public boolean isStopping() {
    return stopping;
  }

  /** Takes no new work, lets what is under way go on for a time, and then cancels the rest. */
  public void drain(Duration patience) {
    stopping = true;
    awaitJobs(patience);
    jobs.forEach(
        job ->
            job.query.cancel(
                new DorisGraphException(ErrorCode.CANCELLED, "the server has stopped")));
    awaitJobs(UNWINDING);
  }

  /** Comes after the last connection has gone. */
  public void close() {
    sweepMarks();
    Stream.of(workers.threads(), control.threads(), timer, blockingTasks)
        .forEach(ExecutorService::shutdownNow);
  }

  private void start(Job job, Client client) {
    Request request = job.request;
    Lane lane = request.isControl() ? control : workers;
    if (stopping && request.ending() == Request.Ending.NONE) {
      throw new DorisGraphException(
          ErrorCode.ENGINE_UNAVAILABLE,
          "the server is stopping; nothing was run",
          new RejectedExecutionException());
    } else if (!request.isControl() && !hasRoomFor(request)) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "too many large requests are under way; try again, or give the server more memory",
          new RejectedExecutionException());
    } else if (!lane.places().tryAcquire()) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "too many requests are waiting; try again, or raise gremlinPool or maxWorkQueueSize",
          new RejectedExecutionException());
    }
    client.adopt(job);
    job.whenDone(
        failure -> {
          lane.places().release();
          jobs.remove(job);
        });
    job.whenDone(failure -> meters.count(job, failure));
    job.whenDone(failure -> slowLog.note(job, failure));
    try {
      Optional<Session> session =
          Optional.ofNullable(request.session()).map(id -> sessions.enter(job, id, client));
      jobs.add(job);
      job.open();
      session.ifPresentOrElse(
          shared -> shared.queue.execute(() -> job.run(shared)),
          () -> lane.threads().execute(() -> job.run(new AutoCommitScope())));
    } catch (DorisGraphException e) {
      job.query.cancel(e);
    }
  }

  /** A request that waits takes the heap too, and allocates nothing that would give it away. */
  private boolean hasRoomFor(Request request) {
    return request.bytes() < SMALL_REQUEST_BYTES
        || jobs.stream().mapToLong(job -> job.request.bytes()).sum()
            < Runtime.getRuntime().maxMemory() / REQUESTS_SHARE;
  }

  private void sweepMarks() {
    graphs.values().forEach(graph -> graph.marks().sweep());
  }

  private void awaitJobs(Duration patience) {
    CompletableFuture.allOf(jobs.stream().map(Job::answered).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** Repeats a short task until the server stops. */
  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer is shut down.
  public void every(Duration period, Runnable task) {
    // A task that throws is never run again, and these are needed most when the heap is full.
    Runnable lasting =
        () -> {
          try {
            task.run();
          } catch (OutOfMemoryError e) {
            // Its next turn comes soon.
          }
        };
    timer.scheduleWithFixedDelay(
        lasting, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static ThreadFactory daemons(String name) {
    return new ThreadFactoryBuilder()
        .setDaemon(true)
        .setNameFormat("dorisgraph-" + name + "-%d")
        .setThreadFactory(task -> new Thread(null, task, name, STACK_BYTES))
        .build();
  }
}
