package io.dorisgraph.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.benchmarks.peers.Peer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs other programs. */
final class Programs {
  private static final Pattern JAVA_VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

  private Programs() {}

  /** Only what the program says on standard error is shown. */
  static void run(Path folder, List<String> line) throws IOException {
    int status = status(folder, line);
    if (status != 0) {
      throw new IOException(line.get(0) + " failed with the status " + status);
    }
  }

  static int status(Path folder, List<String> line) throws IOException {
    return new ProcessBuilder(line)
        .directory(folder.toFile())
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start()
        .onExit()
        .join()
        .exitValue();
  }

  /** A command of {@code ./dorisgraph}. */
  static ProcessBuilder launcher(String... arguments) {
    String launcher =
        requireNonNull(System.getenv("DORISGRAPH_LAUNCHER"), "start this with benchmarks/run");
    return new ProcessBuilder(Lists.asList(launcher, arguments));
  }

  /** Times a whole command of {@code ./dorisgraph}, which must print what is expected. */
  @CanIgnoreReturnValue
  static double seconds(Path folder, String heap, String expected, String... arguments)
      throws IOException {
    ProcessBuilder command = launcher(arguments).directory(folder.toFile());
    command.environment().put("JAVA_OPTS", heap);
    Stopwatch watch = Stopwatch.createStarted();
    String answer = output(command);
    checkState(answer.contains(expected), "%s answered '%s'", command.command(), answer);
    return watch.elapsed().toMillis() / 1000.0;
  }

  /** What a command that succeeds has printed. */
  static String output(ProcessBuilder command) throws IOException {
    Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command.command() + " has failed");
    }
    return output;
  }

  /**
   * The folder of the programs of a JDK of some release or later: the one that runs this, or else
   * one that is installed beside it.
   */
  static Path jdk(int release) throws IOException {
    Path home = Path.of(System.getProperty("java.home"));
    if (Runtime.version().feature() >= release) {
      return home.resolve("bin");
    }
    try (Stream<Path> homes = Files.list(home.resolve(".."))) {
      for (Path other : homes.sorted().toList()) {
        if (Files.exists(other.resolve("release")) && Files.exists(other.resolve("bin/javac"))) {
          Matcher version = JAVA_VERSION.matcher(Files.readString(other.resolve("release")));
          if (version.find() && Integer.parseInt(version.group(1)) >= release) {
            return other.resolve("bin");
          }
        }
      }
    }
    throw new IOException(
        "A peer needs a JDK "
            + release
            + " or later; set JAVA_HOME to one, or choose other --peers");
  }

  /** Ours, after a peer's libraries and before its driver, which is compiled here. */
  static String classPath(Path folder, Peer peer) throws IOException {
    String ours = System.getProperty("java.class.path");
    if (peer.libraries().isEmpty()) {
      return ours;
    }
    String classPath = libraries(folder, peer.libraries().get()) + File.pathSeparator + ours;
    if (peer.driver().isEmpty()) {
      return classPath;
    }
    Path classes = folder.resolve(peer.driver().get());
    if (!Files.exists(classes)) {
      String name = peer.driver().get() + ".java";
      Path source =
          Files.write(
              folder.resolve(name), Resources.toByteArray(Resources.getResource(Peer.class, name)));
      run(
          folder,
          List.of(
              jdk(peer.java()).resolve("javac").toString(),
              "-proc:none",
              "-nowarn",
              "-cp",
              classPath,
              "-d",
              classes.toString(),
              source.toString()));
    }
    return classPath + File.pathSeparator + classes;
  }

  /** The class path of a Maven project that lies beside this class. */
  private static String libraries(Path folder, String project) throws IOException {
    Path listed = folder.resolve(project + ".classpath");
    if (!Files.exists(listed)) {
      Path pom =
          Files.write(
              folder.resolve(project + ".xml"),
              Resources.toByteArray(Resources.getResource(Programs.class, project + ".xml")));
      run(
          folder,
          List.of(
              "mvn",
              "--batch-mode",
              "--file",
              pom.toString(),
              "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
              "-Dmdep.outputFile=" + listed));
    }
    return Files.readString(listed).strip();
  }
}
