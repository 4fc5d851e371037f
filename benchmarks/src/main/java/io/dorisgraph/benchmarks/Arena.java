package io.dorisgraph.benchmarks;

import com.google.common.base.Ascii;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Peer;
import io.dorisgraph.benchmarks.peers.Site;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs trials one after another, each at most once, and prepares what they need. */
final class Arena implements AutoCloseable {
  static final String STARTS = "starts";

  private final Path folder = Files.createTempDirectory("dorisgraph-benchmarks");
  private final boolean quick;
  private final Optional<String> url;
  private volatile @Nullable Postgres postgres;

  Arena(boolean quick, Optional<String> url) throws IOException {
    this.quick = quick;
    this.url = url;
  }

  List<Workload> workloads(Fixture fixture) {
    return fixture.dataset(quick).workloads();
  }

  /** The figures of a task. Under another name it is done again. */
  Map<String, Figures.Figure> run(Trial.Task task, Peer peer, Fixture fixture, String name)
      throws IOException {
    Path home = prepare(fixture);
    Figures figures = new Figures(home.resolve(task + "-" + peer + name + ".tsv"));
    if (Files.exists(figures.file())) {
      return figures.read();
    } else if (task != Trial.Task.LOAD
        && peer != Peer.TINKERGRAPH
        && peer != Peer.TINKERGRAPH_SERVED) {
      run(Trial.Task.LOAD, peer.hasStore() ? peer : Peer.DORISGRAPH, fixture);
    }
    System.err.println(peer.title() + ", " + Ascii.toLowerCase(fixture + ", " + task) + ":");
    List<String> line = command(task, peer, fixture, home, figures);
    int status;
    do {
      status = Programs.status(home, line);
    } while (status == Trial.CAPPED);
    if (status != 0) {
      throw new IOException(peer.title() + " failed");
    }
    return figures.read();
  }

  Map<String, Figures.Figure> run(Trial.Task task, Peer peer, Fixture fixture) throws IOException {
    return run(task, peer, fixture, "");
  }

  @Override
  public synchronized void close() throws IOException {
    Postgres server = postgres;
    postgres = null;
    if (server != null) {
      server.close();
    }
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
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

  private List<String> command(
      Trial.Task task, Peer peer, Fixture fixture, Path home, Figures figures) throws IOException {
    String classPath = System.getProperty("java.class.path");
    if (peer.libraries().isPresent()) {
      classPath =
          Programs.classPath(folder, peer.libraries().get()) + File.pathSeparator + classPath;
    }
    boolean smallHeap = fixture == Fixture.SOCIAL_AGAIN || fixture == Fixture.SOCIAL_TENFOLD;
    List<String> line =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    line.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    line.addAll(
        List.of(
            smallHeap ? "-Xmx1g" : "-Xmx6g",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
            "-cp",
            classPath,
            Trial.class.getName(),
            task.name(),
            peer.name(),
            fixture.name(),
            Boolean.toString(quick),
            home.toString(),
            figures.file().toString(),
            peer == Peer.SQLG ? postgresUrl(home, task) : url.orElse("")));
    return line;
  }

  private String postgresUrl(Path home, Trial.Task task) throws IOException {
    Postgres server = postgres == null ? new Postgres() : postgres;
    postgres = server;
    String database = new Site(home, Optional.empty()).name();
    if (task == Trial.Task.LOAD) {
      server.create(database);
    }
    return server.url(database);
  }

  private Path prepare(Fixture fixture) throws IOException {
    Site site = new Site(folder.resolve(fixture.name()), Optional.empty());
    if (!Files.exists(site.folder())) {
      fixture.dataset(quick).write(site.csv());
      fixture.otherWorld(quick).write(site.otherCsv());
      Files.write(site.folder().resolve(STARTS), fixture.dataset(quick).starts(site.csv()));
    }
    return site.folder();
  }
}
