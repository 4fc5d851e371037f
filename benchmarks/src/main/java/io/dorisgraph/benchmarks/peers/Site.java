package io.dorisgraph.benchmarks.peers;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a contender finds its data and keeps its own.
 *
 * @param server the URL of its database, if that is on a server
 */
public record Site(Path folder, Optional<String> server) {
  public Path csv() {
    return folder.resolve("csv");
  }

  /**
   * A tenth as much with the same ids, for a second world. With only one, DuckDB has it too easy.
   */
  public Path otherCsv() {
    return folder.resolve("other");
  }

  Path store(String name) {
    return folder.resolve(name);
  }

  /** A name of the dataset, for its world or its database on a server that others share. */
  public String name() {
    return "bench_" + Integer.toHexString(folder.hashCode());
  }
}
