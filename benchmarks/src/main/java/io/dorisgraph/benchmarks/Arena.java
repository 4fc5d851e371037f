package io.dorisgraph.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Draws;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Agreement;
import io.dorisgraph.benchmarks.peers.Peer;
import io.dorisgraph.benchmarks.peers.Site;
import io.dorisgraph.testservers.LocalPostgres;
import io.dorisgraph.testservers.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Runs trials one after another, each at most once, and prepares what they need. */
final class Arena implements AutoCloseable {
  /** The same for all that are compared. */
  private static final String HEAP = "-Xmx6g";

  private final Path folder = Files.createTempDirectory("dorisgraph-benchmarks");
  private final Options options;
  private final boolean quick;
  private final Optional<String> url;
  private final Path data;
  private final Map<Map.Entry<Trial.Task, Entrant>, Map<String, Figure>> done = new HashMap<>();
  private volatile @Nullable Server postgres;

  /** Takes the URL of Doris, and the folder that keeps graphs and stores between runs. */
  Arena(Options options, Optional<String> url, Optional<Path> kept) throws IOException {
    this.options = options;
    this.quick = options.quick();
    this.url = url;
    this.data = kept.orElse(folder.resolve("data"));
  }

  boolean isInSql() {
    return options.inSql();
  }

  List<Workload> reads(Fixture fixture) {
    return options.pick(fixture.dataset(options).reads());
  }

  List<Workload> writes(Fixture fixture) {
    return options.pick(fixture.dataset(options).writes());
  }

  /** The figures of a task, which is done once. */
  @CanIgnoreReturnValue
  Map<String, Figure> run(Trial.Task task, Entrant entrant) throws IOException {
    if (task == Trial.Task.LOAD) {
      return load(entrant);
    }
    Map<String, Figure> figures = done.get(Map.entry(task, entrant));
    if (figures == null) {
      figures = run(task, List.of(entrant)).get(0);
      done.put(Map.entry(task, entrant), figures);
    }
    return figures;
  }

  /** Times the reads of several entrants in one JVM, where they take turns. */
  List<Map<String, Figure>> inTurns(Entrant... entrants) throws IOException {
    return run(Trial.Task.READ, List.of(entrants));
  }

  String startup() throws IOException {
    return new StartupTrial(Files.createDirectory(folder.resolve("startup")), quick ? 5 : 15).run();
  }

  String files() throws IOException {
    return new FilesTrial(folder.resolve("files"), quick ? 20_000 : 200_000).run();
  }

  String arrow() throws Exception {
    return new ArrowTrial(folder.resolve("arrow"), quick ? 100_000 : 1_000_000).run();
  }

  String kafka() throws IOException, InterruptedException, ExecutionException {
    return new KafkaTrial(folder.resolve("kafka"), quick ? 50_000 : 500_000).run();
  }

  String lake() throws IOException, InterruptedException {
    return new LakeTrial(folder.resolve("lake"), quick ? 10_000 : 100_000).run();
  }

  /** Fails unless both executors give Neo4j's answers to random queries. */
  String agreement(long seed) throws IOException {
    Map<String, List<String>> answers = new LinkedHashMap<>();
    for (String name : List.of("neo4j", "sql", "memory")) {
      Path file = folder.resolve(name + ".answers");
      List<String> line =
          java(
              Programs.jdk(17),
              HEAP,
              Programs.classPath(folder, name.equals("neo4j") ? Peer.NEO4J : Peer.DORISGRAPH));
      line.addAll(
          List.of(
              Agreement.class.getName(),
              name,
              folder.resolve("agreement-" + name).toString(),
              Long.toString(seed),
              quick ? "5" : "40",
              file.toString()));
      Programs.run(folder, line);
      answers.put(name, Files.readAllLines(file));
    }
    List<String> expected = requireNonNull(answers.remove("neo4j"));
    List<String> differences = new ArrayList<>();
    answers.forEach(
        (name, lines) ->
            IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).equals(expected.get(i)))
                .forEach(
                    i ->
                        differences.add(
                            "neo4j: %s\n%s: %s".formatted(expected.get(i), name, lines.get(i)))));
    checkState(
        differences.isEmpty(),
        "%s answers differ:\n%s",
        differences.size(),
        String.join("\n", differences));
    return "\nBoth executors give Neo4j's answers to %s random queries.\n"
        .formatted(expected.size());
  }

  /** The tables of {@link SearchTrial}, which has a JVM and graphs of its own. */
  String searches() throws IOException {
    Path tables = folder.resolve("search.md");
    List<String> line = java(Programs.jdk(17), "-Xmx4g", System.getProperty("java.class.path"));
    line.addAll(
        List.of(
            SearchTrial.class.getName(),
            Boolean.toString(quick),
            folder.resolve("search").toString(),
            tables.toString(),
            url.orElse("")));
    System.err.println("Search:");
    Programs.run(folder, line);
    return Files.readString(tables);
  }

  @Override
  public synchronized void close() throws IOException {
    Server server = postgres;
    postgres = null;
    if (server != null) {
      server.close();
    }
    delete(folder);
  }

  /** Leaves no trial, server or folder behind when the run is stopped. */
  void abandon() {
    ProcessHandle.current()
        .children()
        .forEach(
            trial -> {
              trial.destroyForcibly();
              trial.onExit().join();
            });
    try {
      close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Map<String, Figure>> run(Trial.Task task, List<Entrant> entrants)
      throws IOException {
    List<Assignment> assignments = new ArrayList<>();
    for (Entrant entrant : entrants) {
      // TinkerGraph has no store, and reads the files whenever it opens.
      if (entrant.peer().owner() != Peer.TINKERGRAPH) {
        load(entrant);
      }
      assignments.add(
          new Assignment(
              entrant.peer(),
              entrant.fixture(),
              site(entrant),
              new Figures(Files.createTempFile(folder, "figures", ".tsv"))));
    }
    launch(task, Joiner.on(" and ").join(entrants), assignments);
    List<Map<String, Figure>> all = new ArrayList<>();
    for (Assignment assignment : assignments) {
      all.add(assignment.figures().read());
    }
    return all;
  }

  /** Fills the store that an entrant reads, unless it is whole, and gives the time of its load. */
  @CanIgnoreReturnValue
  private Map<String, Figure> load(Entrant entrant) throws IOException {
    Peer owner = entrant.peer().owner();
    Site site = site(entrant);
    Path store = site.store(owner);
    Figures figures = new Figures(store.resolveSibling(store.getFileName() + ".tsv"));
    if (Files.exists(figures.file())) {
      return figures.read();
    }
    Entrant original = new Entrant(owner, entrant.fixture());
    delete(store);
    Files.createDirectories(site.stores());
    if (site.server().isEmpty() && !entrant.copy().isEmpty()) {
      load(original);
      FileUtils.copyDirectory(site(original).store(owner).toFile(), store.toFile());
      Files.copy(site(original).stores().resolve(figures.file().getFileName()), figures.file());
      return figures.read();
    }
    if (owner == Peer.SQLG) {
      LocalPostgres.createDatabase(postgres(), site.name());
    }
    launch(
        Trial.Task.LOAD,
        original.toString(),
        List.of(new Assignment(owner, entrant.fixture(), site, figures)));
    return figures.read();
  }

  private void launch(Trial.Task task, String names, List<Assignment> assignments)
      throws IOException {
    // Only set-ups of DorisGraph share a JVM, so the first decides for all.
    Peer peer = assignments.get(0).peer();
    List<String> line = java(Programs.jdk(peer.java()), HEAP, Programs.classPath(folder, peer));
    line.addAll(peer.jvmOptions());
    line.addAll(List.of(Trial.class.getName(), task.name()));
    line.addAll(options.arguments());
    assignments.forEach(assignment -> line.addAll(assignment.arguments()));
    System.err.println(names + ", " + Ascii.toLowerCase(task.name()) + ":");
    int status;
    do {
      status = Programs.status(folder, line);
    } while (status == Trial.RESTART);
    if (status != 0) {
      throw new IOException(names + " failed");
    }
  }

  private static List<String> java(Path jdk, String heap, String classPath) {
    List<String> line = new ArrayList<>(List.of(jdk.resolve("java").toString()));
    line.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    line.addAll(List.of(heap, "-cp", classPath));
    return line;
  }

  /** Only a store on the disk that nothing writes to is kept for other runs. */
  private Site site(Entrant entrant) throws IOException {
    Path home = generate(entrant.fixture());
    Path scratch = folder.resolve(home.getFileName() + "-" + entrant.copy());
    Peer owner = entrant.peer().owner();
    if (owner == Peer.SQLG) {
      String database = new Site(scratch, Optional.of("PostgreSQL")).name();
      return new Site(
          home, scratch, Optional.of(LocalPostgres.url(postgres(), database)), Map.of());
    }
    Optional<String> server = url.filter(unused -> owner == Peer.DORISGRAPH);
    Map<String, String> settings = new HashMap<>();
    entrant
        .cacheMegabytes()
        .ifPresent(budget -> settings.put(DorisGraph.CACHE_MEGABYTES, Integer.toString(budget)));
    if (options.inSql()) {
      settings.put(DorisGraph.EXECUTOR, "sql");
    }
    return new Site(
        home, server.isEmpty() && entrant.copy().isEmpty() ? home : scratch, server, settings);
  }

  private Server postgres() throws IOException {
    Server server = postgres == null ? startPostgres() : postgres;
    postgres = server;
    return server;
  }

  private static Server startPostgres() throws IOException {
    return LocalPostgres.start(
            "shared_buffers=1GB",
            "work_mem=128MB",
            "random_page_cost=1.1",
            "jit=off",
            "max_wal_size=4GB",
            "client_connection_check_interval=200")
        .orElseThrow(
            () ->
                new IOException(
                    "PostgreSQL is not installed; run 'apt install postgresql', or leave sqlg out of --peers"));
  }

  /** The files get their folder's name only once they are whole. */
  private Path generate(Fixture fixture) throws IOException {
    Path home = data.resolve(fixture.folder(options));
    if (!Files.exists(home)) {
      Site draft = new Site(data.resolve(home.getFileName() + ".draft"), Optional.empty());
      delete(draft.data());
      Dataset dataset = fixture.dataset(options);
      dataset.write(draft.csv());
      fixture.otherWorld(options).write(draft.otherCsv());
      Draws.write(dataset.pools(new CsvGraph(draft.csv())), draft.pools());
      Files.move(draft.data(), home);
    }
    return home;
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      MoreFiles.deleteRecursively(tree, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
