package io.dorisgraph.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A PostgreSQL server of its own, from the programs that Debian's package installs. */
final class Postgres implements AutoCloseable {
  private static final Path RELEASES = Path.of("/usr/lib/postgresql");

  private final Path programs;
  private final Path folder = Files.createTempDirectory("dorisgraph-postgres");
  private final int port;

  Postgres() throws IOException {
    try (Stream<Path> releases =
        Files.isDirectory(RELEASES) ? Files.list(RELEASES) : Stream.empty()) {
      programs =
          releases
              .max(Comparator.naturalOrder())
              .map(release -> release.resolve("bin"))
              .orElseThrow(
                  () ->
                      new IOException(
                          "PostgreSQL is not installed; run 'apt install postgresql', or leave sqlg out of --peers"));
    }
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    if (isRoot()) {
      Files.setOwner(
          folder,
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
    }
    run("initdb", "-D", "data", "-U", "bench", "-A", "trust", "--no-locale", "-E", "UTF8");
    run(
        "pg_ctl",
        "-D",
        "data",
        "-l",
        "log",
        "-w",
        "start",
        "-o",
        "-p %s -k %s -h 127.0.0.1 -c shared_buffers=1GB -c work_mem=128MB -c random_page_cost=1.1 -c jit=off -c max_wal_size=4GB -c client_connection_check_interval=200"
            .formatted(port, folder));
  }

  /** Makes a database. */
  void create(String name) throws IOException {
    run("createdb", "-h", "127.0.0.1", "-p", Integer.toString(port), "-U", "bench", name);
  }

  String url(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "-D", "data", "-m", "immediate", "stop");
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  /** PostgreSQL refuses to run as root. */
  private void run(String program, String... arguments) throws IOException {
    List<String> line =
        new ArrayList<>(isRoot() ? List.of("runuser", "-u", "postgres", "--") : List.of());
    line.add(programs.resolve(program).toString());
    line.addAll(List.of(arguments));
    Programs.run(folder, line);
  }

  private static boolean isRoot() {
    return "root".equals(System.getProperty("user.name"));
  }
}
