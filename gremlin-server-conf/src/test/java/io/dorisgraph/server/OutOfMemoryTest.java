package io.dorisgraph.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.internal.cli.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** The command {@code serve}, on a JVM that has no option for running out of memory. */
@Timeout(120)
@Tag("process")
class OutOfMemoryTest {
  enum Damage {
    FULL_HEAP,
    DEAD_THREAD,
    DEAD_NETWORK_THREAD
  }

  @TempDir Path folder;
  private Process process;

  @AfterEach
  void kill() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  @Test
  void aHeapThatStaysFullEndsTheProcess() throws Exception {
    serveWith(Damage.FULL_HEAP);

    assertExitsSaying("so the server exits|out of memory, and exits");
  }

  @Test
  void aThreadThatDiesForLackOfMemoryEndsTheProcess() throws Exception {
    serveWith(Damage.DEAD_THREAD);

    assertExitsSaying("out of memory, and exits");
  }

  @Test
  @EnabledForJreRange(max = JRE.JAVA_19, disabledReason = "later ones cannot stop a thread")
  void aNetworkThreadThatDiesEndsTheProcess() throws Exception {
    URI uri = serveWith(Damage.DEAD_NETWORK_THREAD);
    // The thread notices only once a connection has woken it.
    assertThat(process.inputReader(UTF_8).lines().anyMatch("stopped"::equals)).isTrue();
    new Socket(uri.getHost(), uri.getPort()).close();

    assertExitsSaying("network thread has died");
  }

  private URI serveWith(Damage damage) throws IOException {
    ProcessBuilder command =
        ServerProcess.command(
            folder, List.of("-Xmx64m", "-Ddamage=" + damage), "serve", "--port", "0");
    command.command().replaceAll(word -> word.replace(Main.class.getName(), Host.class.getName()));
    process = command.redirectError(folder.resolve("log").toFile()).start();
    URI uri = URI.create(process.inputReader(UTF_8).readLine().split(" ", -1)[3]);
    process.getOutputStream().close();
    return uri;
  }

  private void assertExitsSaying(String pattern) throws InterruptedException {
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(folder.resolve("log")).content().containsPattern(pattern);
  }

  /** Runs the command, and does the damage once its standard input ends. */
  static final class Host {
    private static Object[] ballast;

    public static void main(String[] arguments) {
      new Thread(Host::damage).start();
      Main.main(arguments);
    }

    @SuppressWarnings({"deprecation", "removal"})
    private static void damage() {
      try {
        System.in.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      switch (Damage.valueOf(System.getProperty("damage"))) {
        case FULL_HEAP -> fillHeap();
        case DEAD_THREAD -> ballast = new Object[1 << 30];
        case DEAD_NETWORK_THREAD -> {
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getName().startsWith("gremlin-server-boss"))
              .forEach(Thread::stop);
          System.out.println("stopped");
        }
      }
    }

    private static void fillHeap() {
      try {
        while (true) {
          ballast = new Object[] {ballast, new byte[1 << 10]};
        }
      } catch (OutOfMemoryError e) {
        // The heap is full, and no thread has died of it.
      }
    }
  }
}
