package io.dorisgraph.distribution;

import io.dorisgraph.server.ServerProcess;
import java.nio.file.Files;
import java.nio.file.Path;

/** The tarball that this build has made. */
final class Distribution {
  private Distribution() {}

  /** Gives its home, which has spaces in its path. */
  static Path unpackIn(Path folder) throws Exception {
    Path home = Files.createDirectories(folder.resolve("my programs/doris graph"));
    ServerProcess.run(
        "tar",
        "-xzf",
        System.getProperty("distribution"),
        "--strip-components=1",
        "-C",
        home.toString());
    return home;
  }
}
