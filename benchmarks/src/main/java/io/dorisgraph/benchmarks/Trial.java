package io.dorisgraph.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.PowerLawGraph;
import io.dorisgraph.benchmarks.graphs.SocialWorkloads;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Contender;
import io.dorisgraph.benchmarks.peers.Peer;
import io.dorisgraph.benchmarks.peers.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.util.Statistics;

/** The JVM in which one contender does one task. It keeps what an earlier one has measured. */
public final class Trial {
  /** The exit status after work that took too long. No engine can be trusted to stop when told. */
  static final int CAPPED = 3;

  private static final int WEAR_BATCH = 100;

  enum Task {
    LOAD,
    READ,
    WRITE,
    SERVE,
    WEAR
  }

  private final Contender contender;
  private final Dataset dataset;
  private final List<String> starts;
  private final Figures figures;
  private final boolean quick;

  private Trial(
      Contender contender, Dataset dataset, List<String> starts, Figures figures, boolean quick) {
    this.contender = contender;
    this.dataset = dataset;
    this.starts = starts;
    this.figures = figures;
    this.quick = quick;
  }

  /**
   * Takes the task, the peer, the fixture, whether the run is quick, the folder, the file and the
   * server.
   */
  public static void main(String[] arguments) {
    try {
      run(
          Task.valueOf(arguments[0]),
          Peer.valueOf(arguments[1]),
          Fixture.valueOf(arguments[2]),
          Boolean.parseBoolean(arguments[3]),
          new Site(Path.of(arguments[4]), Optional.of(arguments[6]).filter(url -> !url.isEmpty())),
          new Figures(Path.of(arguments[5])));
      System.exit(0);
    } catch (Exception | Error e) {
      // A peer's threads would keep the JVM alive.
      System.err.println(Throwables.getStackTraceAsString(e));
      Runtime.getRuntime().halt(1);
    }
  }

  /** How long one pass over a workload may take. */
  private static Duration cap(boolean quick) {
    return Duration.ofSeconds(quick ? 10 : 30);
  }

  private static void run(
      Task task, Peer peer, Fixture fixture, boolean quick, Site site, Figures figures)
      throws Exception {
    if (task == Task.LOAD) {
      figures.add(
          Figures.LOAD,
          Timed.once(
              () -> {
                peer.load(site);
                return site;
              }));
      peer.finishLoading(site);
      return;
    }
    Dataset dataset = fixture.dataset(quick);
    try (Contender contender = peer.open(site, dataset)) {
      Trial trial =
          new Trial(
              contender,
              dataset,
              Files.readAllLines(site.folder().resolve(Arena.STARTS)),
              figures,
              quick);
      switch (task) {
        case WRITE -> trial.write();
        case SERVE -> trial.serve();
        case WEAR -> trial.wear();
        default -> trial.read();
      }
    }
  }

  /** The pass that gives the answers is also the only warm-up that slow work gets. */
  private void read() throws IOException, RunnerException {
    Set<String> done = figures.read().keySet();
    for (Workload workload : dataset.workloads()) {
      if (!done.contains(workload.name())) {
        Timer watchdog = watch(workload);
        Stopwatch first = Stopwatch.createStarted();
        String answers = Answers.text(Answers.pass(contender, workload, starts));
        watchdog.cancel();
        boolean slow = first.elapsed().compareTo(iteration().multipliedBy(3)) > 0;
        double millis =
            Timed.average(
                () -> Answers.pass(contender, workload, starts),
                iteration(),
                slow ? 0 : 2,
                slow ? 1 : 3);
        figures.add(
            workload.name(),
            new Figures.Figure(
                millis / workload.turns(),
                false,
                Hashing.sha256().hashString(answers, UTF_8).toString()));
      }
    }
  }

  private void write() throws IOException, RunnerException {
    AtomicInteger count = new AtomicInteger();
    figures.add(
        Figures.INSERT,
        timeWrite(
            source -> SocialWorkloads.insert(source, "new" + count.incrementAndGet(), anyStart())));
    figures.add(
        Figures.UPDATE,
        timeWrite(source -> SocialWorkloads.update(source, count.incrementAndGet(), anyStart())));
  }

  private void serve() throws IOException, RunnerException {
    List<Workload> small =
        dataset.workloads().stream()
            .filter(workload -> workload.kind() == Workload.Kind.SMALL)
            .toList();
    String answers =
        small.stream()
            .map(workload -> Answers.text(Answers.pass(contender, workload, starts)))
            .collect(joining());
    Duration time = iteration().multipliedBy(8);
    AtomicInteger requests = new AtomicInteger();
    Statistics latencies =
        Timed.latencies(
            () -> contender.run(small.get(requests.incrementAndGet() % small.size()), anyStart()),
            Peer.CLIENTS,
            time);
    // Each client sends its next request as soon as it has an answer.
    figures.add(
        "Requests a second",
        new Figures.Figure(
            1000 * Peer.CLIENTS / latencies.getMean(),
            false,
            Hashing.sha256().hashString(answers, UTF_8).toString()));
    figures.add("p50, ms", latencies.getPercentile(50));
    figures.add("p99, ms", latencies.getPercentile(99));
  }

  /** As many changes as there are vertices, all over the graph: half updates, half new edges. */
  private void wear() {
    int vertices = ((PowerLawGraph) dataset).vertices();
    Random random = new Random(vertices);
    for (int done = 0; done < vertices; done += WEAR_BATCH) {
      List<String> ids =
          random.ints(WEAR_BATCH / 2 + 1, 0, vertices).mapToObj(PowerLawGraph::id).toList();
      contender.write(
          source -> {
            List<Vertex> found = source.g().V(ids.toArray()).toList();
            for (int i = 1; i < found.size(); i++) {
              found.get(i).property("score", random.nextDouble());
              found.get(i).addEdge("knows", found.get(i - 1), "weight", 0.5);
            }
            return source.g().inject(found.size());
          });
    }
  }

  private double timeWrite(Function<Source, Traversal<?, ?>> traversal) throws RunnerException {
    return Timed.average(
        () -> {
          contender.write(traversal);
          return traversal;
        },
        iteration(),
        2,
        3);
  }

  private List<String> anyStart() {
    return starts.subList(ThreadLocalRandom.current().nextInt(starts.size()), starts.size());
  }

  private Duration iteration() {
    return Duration.ofMillis(quick ? 300 : 1_000);
  }

  private Timer watch(Workload workload) {
    Timer timer = new Timer(true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            try {
              figures.add(
                  workload.name(),
                  new Figures.Figure((double) cap(quick).toMillis() / workload.turns(), true, ""));
              Runtime.getRuntime().halt(CAPPED);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        },
        cap(quick).toMillis());
    return timer;
  }
}
