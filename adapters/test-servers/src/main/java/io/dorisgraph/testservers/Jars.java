package io.dorisgraph.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The servers that come from Maven, as this module's build has listed them. */
final class Jars {
  private static final String NESSIE = "nessie-quarkus";

  private static final Path HOME = Path.of(System.getProperty("java.home"));
  private static final Pattern VERSION = Pattern.compile("JAVA_VERSION=\"(\\d+)");

  private Jars() {}

  static List<String> java(String... arguments) {
    return java(HOME, arguments);
  }

  static List<String> java(Path home, String... arguments) {
    String java = home.resolve("bin").resolve("java").toString();
    return Stream.concat(
            Stream.of(
                java,
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote"),
            Stream.of(arguments))
        .toList();
  }

  /** This JDK if it is of that release or a later one, or else one that is installed beside it. */
  static Optional<Path> jdk(int release) {
    Stream<Path> beside =
        Stream.ofNullable(HOME.resolve("..").toFile().listFiles())
            .flatMap(Stream::of)
            .map(File::toPath);
    return Stream.concat(Stream.of(HOME), beside)
        .filter(home -> release(home) >= release)
        .findFirst();
  }

  private static int release(Path home) {
    try {
      Matcher version = VERSION.matcher(Files.readString(home.resolve("release")));
      return version.find() ? Integer.parseInt(version.group(1)) : 0;
    } catch (IOException notAJdk) {
      return 0;
    }
  }

  static String nessie() {
    return all().filter(jar -> jar.contains(NESSIE)).findFirst().orElseThrow();
  }

  static String kafka() {
    return all().filter(jar -> !jar.contains(NESSIE)).collect(joining(File.pathSeparator));
  }

  private static Stream<String> all() {
    try {
      return Splitter.on(File.pathSeparator)
          .trimResults()
          .splitToStream(
              Resources.toString(Resources.getResource(Jars.class, "classpath.txt"), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
