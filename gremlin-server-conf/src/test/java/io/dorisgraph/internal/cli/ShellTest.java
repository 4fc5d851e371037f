package io.dorisgraph.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import com.google.common.io.CharStreams;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.server.ServerProcess;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command as a process among real pipes, signals and terminals. */
@Timeout(120)
@EnabledOnOs(LINUX)
@Tag("process")
class ShellTest {
  @TempDir Path folder;
  private Process process;

  @BeforeEach
  void addAVertex() {
    try (DorisGraph graph = DorisGraph.open(data())) {
      graph.traversal().addV("kept").property("note", "long ".repeat(40)).iterate();
      graph.tx().commit();
    }
  }

  @AfterEach
  void endTheProcess() throws InterruptedException {
    process.destroyForcibly().waitFor();
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "jsonl"})
  void aClosedPipeEndsAReadQuietly(String format) throws Exception {
    // Results that stream need have no end.
    String end = format.equals("jsonl") ? "" : ".limit(5000)";
    start(
        "query",
        "g.inject(1).repeat(constant('" + "x".repeat(200) + "')).emit()" + end,
        "--format",
        format);

    readALineAndLeave();

    assertThat(process.waitFor()).isZero();
    assertThat(process.getErrorStream()).isEmpty();
  }

  @Test
  void aClosedPipeCutsNoWriteShort() throws Exception {
    start(
        "query",
        "g.inject(1).repeat(addV('" + "x".repeat(200) + "')).emit().times(3000)",
        "--format",
        "jsonl");

    readALineAndLeave();

    assertThat(process.waitFor()).isZero();
    assertThat(process.getErrorStream()).isEmpty();
    assertThat(vertices()).isEqualTo(3001);
  }

  @Test
  void aFullDiskIsNoClosedPipe() throws Exception {
    process = command("--help").redirectOutput(new File("/dev/full")).start();

    assertThat(process.waitFor()).isOne();
    assertThat(errors())
        .startsWith("ENGINE_ERROR: standard output cannot be written")
        .hasLineCount(1);
  }

  @Test
  void ctrlCDropsAQuerysWrites() throws Exception {
    start("query", "g.inject(1).repeat(addV('lost')).emit()", "--format", "jsonl");
    assertThat(process.inputReader(UTF_8).readLine()).contains("lost");

    int status = interrupt();

    assertEndedCleanly(status);
  }

  @Test
  void ctrlCDropsALoad() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("many.csv"),
            IntStream.range(0, 1_000_000)
                .mapToObj(id -> id + ",x\n")
                .collect(joining("", "~id,~label\n", "")));
    startAndAwaitATemporaryFile("load", file.toString());

    int status = interrupt();

    Files.delete(file);
    assertEndedCleanly(status);
  }

  @Test
  void ctrlCLeavesNoPartOfABackup() throws Exception {
    startAndAwaitATemporaryFile("backup", "copy");

    int status = interrupt();

    if (Files.deleteIfExists(folder.resolve("copy"))) {
      // The signal lost the race, which the command must not hide.
      assertThat(errors()).doesNotContain("CANCELLED");
      assertThat(files()).containsExactly("graph.duckdb");
    } else {
      assertEndedCleanly(status);
    }
  }

  @Test
  void aTableFitsARealTerminal() throws Exception {
    ProcessBuilder query = command("query", "g.V().project('label', 'note').by(label).by('note')");
    String line =
        query.command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" "));
    process =
        query.command("script", "-qec", "stty cols 44; " + line + " 2>errors", "/dev/null").start();

    assertThat(process.inputReader(UTF_8).lines())
        .containsSubsequence(
            "label  kept",
            "note   long long long long long long long l…",
            "Cut to fit. To see it all, add | less -S");
    assertThat(folder.resolve("errors")).isEmptyFile();
  }

  private void assertEndedCleanly(int status) throws Exception {
    assertThat(process.waitFor()).isEqualTo(status);
    assertThat(errors()).startsWith("CANCELLED: interrupted").hasLineCount(1);
    assertThat(files()).containsExactly("graph.duckdb");
    assertThat(vertices()).isOne();
  }

  /** Waits for the end, and gives the status that is due. */
  private int interrupt() throws Exception {
    // The children of a background job ignore SIGINT for good. SIGTERM takes the same path.
    int signal = new ProcessBuilder("sh", "-c", "kill -2 $$").start().waitFor() == 0 ? 15 : 2;
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid()).start().waitFor();
    CharStreams.exhaust(process.inputReader(UTF_8));
    process.waitFor();
    return 128 + signal;
  }

  private void startAndAwaitATemporaryFile(String... arguments) throws Exception {
    try (WatchService watcher = folder.getFileSystem().newWatchService()) {
      data().resolve("graph.duckdb.tmp").register(watcher, ENTRY_CREATE);
      start(arguments);
      watcher.take();
    }
  }

  private void readALineAndLeave() throws IOException {
    try (BufferedReader head = process.inputReader(UTF_8)) {
      assertThat(head.readLine()).contains("xxx");
    }
  }

  private void start(String... arguments) throws IOException {
    process = command(arguments).start();
  }

  private ProcessBuilder command(String... arguments) {
    return ServerProcess.command(folder, List.of("--enable-native-access=ALL-UNNAMED"), arguments);
  }

  private String errors() throws IOException {
    return CharStreams.toString(process.errorReader(UTF_8));
  }

  /**
   * All that the process could have left: the folder is also its home and its place for temporary
   * files.
   */
  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).map(file -> file.getFileName().toString()).toList();
    }
  }

  private long vertices() {
    try (DorisGraph graph = DorisGraph.open(data())) {
      return graph.traversal().V().count().next();
    }
  }

  private Path data() {
    return folder.resolve("dorisgraph-data");
  }
}
