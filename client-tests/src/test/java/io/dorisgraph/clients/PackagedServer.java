package io.dorisgraph.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command {@code serve} on an empty graph with one user, as this build has packaged it. */
record PackagedServer(Process process, URI uri) implements AutoCloseable {
  static final String USER = "ada";
  static final String PASSWORD = "open sesame";

  static PackagedServer start(Path folder) throws IOException, InterruptedException {
    ProcessBuilder add =
        command(folder, "user", "add", USER, "--role", "admin", "--users", "users.json");
    add.environment().put("DORISGRAPH_USER_PASSWORD", PASSWORD);
    assertThat(add.start().waitFor()).isZero();
    return listening(
        command(folder, "serve", "--port", "0", "--bolt-port", "0", "--users", "users.json"));
  }

  /** Without users, and on the air routes. */
  static PackagedServer ofSample(Path folder) throws IOException {
    return listening(command(folder, "serve", "--port", "0", "--sample", "air-routes"));
  }

  /** Without users, on an empty folder. */
  static PackagedServer empty(Path folder) throws IOException {
    return listening(command(folder, "serve", "--port", "0", "--flight-port", "0"));
  }

  /** The address of its Flight or Bolt, which begins so. It can be asked once. */
  String otherUri(String scheme) {
    return process
        .inputReader(UTF_8)
        .lines()
        .filter(line -> line.contains(scheme))
        .map(line -> line.substring(line.indexOf(scheme)))
        .findFirst()
        .orElseThrow();
  }

  /** Without users and with TLS, on a new database of Doris, whose writers are shared. */
  static PackagedServer onDoris(Path folder, String url) throws IOException, InterruptedException {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process keys =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-keystore",
                "server.p12",
                "-storepass",
                PASSWORD)
            .directory(folder.toFile())
            .start();
    assertThat(command(folder, "init", "--url", url).start().waitFor()).isZero();
    assertThat(keys.waitFor()).isZero();
    Files.writeString(folder.resolve("server.yaml"), "ssl: {enabled: true, keyStore: server.p12}");
    ProcessBuilder serve =
        command(folder, "serve", "--port", "0", "--url", url, "--config", "server.yaml");
    serve.environment().put("DORISGRAPH_KEYSTORE_PASSWORD", PASSWORD);
    return listening(serve);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private static PackagedServer listening(ProcessBuilder serve) throws IOException {
    Process process = serve.start();
    String greeting = String.valueOf(process.inputReader(UTF_8).readLine());
    Matcher address = Pattern.compile("wss?://\\S+/gremlin").matcher(greeting);
    if (!address.find()) {
      process.destroyForcibly();
      throw new AssertionError("The server has not said where it listens: " + greeting);
    }
    return new PackagedServer(process, URI.create(address.group()));
  }

  static ProcessBuilder command(Path folder, String... arguments) throws IOException {
    // The server's module is built in the same place as this one, which depends on the profile.
    Path module = Path.of("").toAbsolutePath();
    Path build =
        module
            .resolveSibling("gremlin-server-conf")
            .resolve(module.relativize(Path.of(System.getProperty("build"))));
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dpicocli.disable.closures=true",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                build.resolve("classes")
                    + File.pathSeparator
                    + Files.readString(build.resolve("classpath.txt")),
                "io.dorisgraph.internal.cli.Main"));
    line.addAll(List.of(arguments));
    return new ProcessBuilder(line)
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.INHERIT);
  }
}
