package io.dorisgraph.internal.search;

import static io.dorisgraph.DorisSearch.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.dorisgraph.DorisSearch;
import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.admin.Backups;
import io.dorisgraph.internal.settings.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whatever becomes of Lucene's files, the tables have the last word. */
@Tag("embedded")
class IndexFilesTest extends SearchFixture {
  @BeforeEach
  void index() {
    report("r1", "pump", "v", List.of(1));
    indexText();
    indexVectors(1, "l2");
    closeGraph();
  }

  @Test
  void missingFilesAreMadeAgainEvenWhileTheGraphIsOpen() throws IOException {
    MoreFiles.deleteRecursively(files());
    openGraph();
    assertFinds("r1");

    MoreFiles.deleteRecursively(files());
    report("r2", "pump", "v", List.of(2));
    assertFinds("r1", "r2");
  }

  @Test
  void damageToAnyFileIsNoticed() throws IOException {
    for (int victim = 0; victim < contents().size(); victim++) {
      for (boolean truncates : List.of(true, false)) {
        Path file = contents().get(victim);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 0x55;
        Files.write(file, truncates ? Arrays.copyOf(bytes, bytes.length / 3) : bytes);
        openGraph();
        assertFinds("r1");
        closeGraph();
      }
    }
  }

  @Test
  void filesThatAreBehindCatchUpWithoutReadingItAllAgain() throws IOException {
    List<Path> segments =
        contents().stream().filter(file -> file.toString().endsWith(".cfs")).toList();
    Object identity = Files.getLastModifiedTime(segments.get(0));
    openGraph();
    report("r2", "pump", "v", List.of(2));
    report("r3", "pump", "v", List.of(3));
    g.V("r2").drop().iterate();
    graph.tx().commit();
    reopen();

    assertFinds("r1", "r3");
    assertThat(Files.getLastModifiedTime(segments.get(0))).isEqualTo(identity);
  }

  @Test
  void filesOfAnotherHistoryAreNotBelieved() throws IOException {
    Path backup = folder.resolve("backup");
    Backups.take(StoreSettings.of(settings), backup);
    openGraph();
    report("lost", "pump", "v", List.of(2));
    assertFinds("r1", "lost");
    closeGraph();
    Files.delete(folder.resolve("data/graph.duckdb"));
    Backups.restore(backup, StoreSettings.of(settings));
    openGraph();
    report("r2", "pump", "v", List.of(2));

    assertFinds("r1", "r2");
  }

  @Test
  void filesGoWithTheirIndex() throws IOException {
    openGraph();
    DorisServices.dropIndex("words").on(g).iterate();
    DorisServices.dropIndex("near").on(g).iterate();

    assertThat(files()).isEmptyDirectory();
  }

  @Test
  void filesGoWithTheirWorld() throws IOException {
    openGraph();
    List<Path> before = MoreFiles.listFiles(files());
    DorisServices.fork("brief").on(g).iterate();
    assertThat(ids(text("pump").on(g.with("world", "brief")))).containsExactly("r1");
    assertThat(MoreFiles.listFiles(files())).hasSize(before.size() + 1);

    DorisServices.dropWorld("brief").on(g).iterate();

    assertThat(MoreFiles.listFiles(files())).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void aSearchSeesEachCommitThatWasAcknowledgedWhileOthersWrite() {
    openGraph();
    DorisServices.fork("still").on(g).iterate();
    IntStream.range(0, 4)
        .mapToObj(
            writer ->
                CompletableFuture.runAsync(
                    () -> {
                      for (int i = 0; i < 10; i++) {
                        String id = "w" + writer + "n" + i;
                        report(id, "pump " + id);
                        assertThat(found(text(id))).containsExactly(id);
                        assertThat(ids(text("pump").on(g.with("world", "still"))))
                            .containsExactly("r1");
                      }
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void assertFinds(String... ids) {
    assertThat(found(text("pump"))).containsExactlyInAnyOrder(ids);
    assertThat(found(DorisSearch.vector(List.of(0)))).containsExactly(ids);
  }

  private Path files() {
    return folder.resolve("data/search");
  }

  private List<Path> contents() throws IOException {
    try (Stream<Path> all = Files.walk(files())) {
      return all.filter(file -> Files.isRegularFile(file) && file.toFile().length() > 0)
          .sorted()
          .toList();
    }
  }
}
