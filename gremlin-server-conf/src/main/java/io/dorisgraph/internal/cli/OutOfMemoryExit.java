package io.dorisgraph.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dorisgraph.error.ErrorCode;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.ExitCode;

/**
 * Ends the process of a server that has run out of memory, so that it can be started again. The
 * data survives that as it survives a kill.
 *
 * <p>The JVM's ExitOnOutOfMemoryError would let any reader stop the server by asking for one huge
 * value, which fails only that request. So this waits for lasting damage: a thread that has died,
 * or a heap that stays full. It allocates nothing once it watches, and halts without running the
 * shutdown hooks, which need memory too.
 */
final class OutOfMemoryExit {
  private static final long PERIOD_MILLIS = 100;
  private static final int FULL_PERCENT = 95;

  /** Long enough for the server to end the request that has filled the heap. */
  private static final long PATIENCE_NANOS = Duration.ofSeconds(10).toNanos();

  private final Runtime runtime = Runtime.getRuntime();
  private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
  private final byte[] outOfMemory =
      line(
          ErrorCode.LIMIT_EXCEEDED
              + ": the server is out of memory, and exits; raise its heap, as with JAVA_OPTS=-Xmx4g");
  private final byte[] threadLost =
      line("A network thread has died, as happens when memory runs out, so the server exits");

  /** Netty catches what kills one of these, and never replaces it. */
  private final Thread[] networkThreads =
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().matches("gremlin-server-(boss|worker)-\\d+"))
          .toArray(Thread[]::new);

  private OutOfMemoryExit() {}

  /** Comes after the server has started. */
  static OutOfMemoryExit install() {
    OutOfMemoryExit exit = new OutOfMemoryExit();
    Thread.setDefaultUncaughtExceptionHandler(exit::onUncaught);
    return exit;
  }

  /** Lasts as long as the process. */
  void watch() throws InterruptedException {
    long lastRoom = System.nanoTime();
    while (true) {
      Thread.sleep(PERIOD_MILLIS);
      for (Thread thread : networkThreads) {
        if (!thread.isAlive() && !Shutdown.hasBegun()) {
          exit(threadLost);
        }
      }
      if (!isFull()) {
        lastRoom = System.nanoTime();
      } else if (System.nanoTime() - lastRoom > PATIENCE_NANOS) {
        runtime.gc();
        if (isFull()) {
          exit(outOfMemory);
        }
      }
    }
  }

  private boolean isFull() {
    return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 100 * FULL_PERCENT;
  }

  private void onUncaught(Thread thread, Throwable failure) {
    try {
      System.err.println("The thread " + thread.getName() + " has failed:");
      failure.printStackTrace(System.err);
    } finally {
      if (failure instanceof OutOfMemoryError) {
        exit(outOfMemory);
      }
    }
  }

  private void exit(byte[] lastWords) {
    try {
      err.write(lastWords);
    } catch (IOException e) {
      // No one is reading, and the status says enough.
    } finally {
      runtime.halt(ExitCode.SOFTWARE);
    }
  }

  private static byte[] line(String text) {
    return (text + System.lineSeparator()).getBytes(UTF_8);
  }
}
