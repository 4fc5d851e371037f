package io.dorisgraph.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tests in the folder {@code javascript}, which use npm's {@code gremlin}. */
@Timeout(120)
class JavaScriptDriverIT {
  private static final Path TESTS = Path.of("javascript");

  @TempDir Path folder;

  @BeforeEach
  void needsNodeAndTheDrivers() throws InterruptedException {
    boolean ready = Files.isDirectory(TESTS.resolve("node_modules")) && hasNode();
    String advice = "Skipped: install Node.js, and run 'npm ci' in client-tests/javascript";
    if (!ready) {
      // Maven counts a skipped test, but does not print why.
      System.err.println(advice);
    }
    assumeTrue(ready, advice);
  }

  @Test
  void passesItsTests() throws Exception {
    try (PackagedServer server = PackagedServer.start(folder)) {
      runTests(server);
    }
  }

  private static void runTests(PackagedServer server) throws Exception {
    ProcessBuilder node =
        new ProcessBuilder("node", "--test-reporter=tap", "driver.test.js")
            .directory(TESTS.toFile())
            .redirectErrorStream(true);
    node.environment().put("GREMLIN_URL", server.uri().toString());
    node.environment().put("GREMLIN_USER", PackagedServer.USER);
    node.environment().put("GREMLIN_PASSWORD", PackagedServer.PASSWORD);
    Process tests = node.start();
    String output = new String(tests.getInputStream().readAllBytes(), UTF_8);

    assertThat(tests.waitFor()).as(output).isZero();
    assertThat(output).containsPattern("# pass [1-9]").contains("# fail 0", "# cancelled 0");
  }

  private static boolean hasNode() throws InterruptedException {
    try {
      return new ProcessBuilder("node", "--version").start().waitFor() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
