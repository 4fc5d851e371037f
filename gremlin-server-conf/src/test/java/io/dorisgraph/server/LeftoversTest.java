package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.condition.OS.LINUX;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** What a kill leaves in the temporary folder, which here is the test's own. */
@EnabledOnOs(LINUX)
@Tag("process")
class LeftoversTest {
  @TempDir Path folder;

  @Test
  void neitherTheEnginesLibraryNorResultsThatWait() throws Exception {
    try (ServerProcess server = ServerProcess.start(folder, List.of());
        RawSocket slow = new RawSocket(server.uri)) {
      server.ask(Served.CLIQUE);
      String done = "dorisgraph_requests_seconds_count";
      long before = server.metric(done);
      slow.upgrade();
      slow.submit("g.V().out().limit(1000).constant('" + "x".repeat(20_000) + "')");
      await().atMost(Duration.ofMinutes(1)).until(() -> server.metric(done) > before);
      server.stop();
    }

    assertThat(names()).containsExactlyInAnyOrder("dorisgraph-data", "server.log");
  }

  @Test
  void aTemporaryGraphStaysOnlyUntilTheNextIsMade() throws Exception {
    Files.writeString(folder.resolve("one.csv"), "~id\na\n");
    try (ServerProcess server = ServerProcess.start(folder, List.of(), "--sample", "air-routes")) {
      dryRun();
      assertThat(names()).anyMatch(name -> name.startsWith("dorisgraph-process"));
      assertThat(server.ask("g.V().count()")).containsExactly(3_749L);
    }
    dryRun();

    assertThat(names()).containsExactlyInAnyOrder("one.csv", "server.log");
  }

  private void dryRun() throws Exception {
    Process load =
        ServerProcess.command(folder, List.of(), "load", "one.csv", "--dry-run")
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    assertThat(load.waitFor()).isZero();
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
