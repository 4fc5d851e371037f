package io.dorisgraph.benchmarks.peers;

import com.google.common.base.Ascii;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Where a contender finds its data and keeps its own.
 *
 * @param data the folder of the dataset
 * @param stores the folder in which each peer has a folder for its store
 * @param server the URL of its database, if that is on a server
 * @param settings those of DorisGraph that differ from the default
 */
public record Site(Path data, Path stores, Optional<String> server, Map<String, String> settings) {
  public Site(Path folder, Optional<String> server) {
    this(folder, folder, server, Map.of());
  }

  public Path csv() {
    return data.resolve("csv");
  }

  /**
   * A tenth as much with the same ids, for a second world. With only one, DuckDB has it too easy.
   */
  public Path otherCsv() {
    return data.resolve("other");
  }

  /** The values for parameters. */
  public Path pools() {
    return data.resolve("pools");
  }

  public Path store(Peer peer) {
    return stores.resolve(Ascii.toLowerCase(peer.name()));
  }

  /** The name of its world, or of its database. On a server, which others share, it is unique. */
  public String name() {
    return server.isPresent() ? "bench_" + Integer.toHexString(stores.hashCode()) : "bench";
  }
}
