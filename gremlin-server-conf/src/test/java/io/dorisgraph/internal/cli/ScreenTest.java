package io.dorisgraph.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ImmutableMap;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What tables and progress look like on a terminal, and in a pipe. */
class ScreenTest {
  private static final OptionalInt PIPE = OptionalInt.empty();
  private static final List<Map<String, ?>> CITIES =
      List.of(
          ImmutableMap.of("name", "東京", "note", "日本の首都であり最大の都市", "people", 13_960_000_000_000L),
          ImmutableMap.of(
              "name", "Zürich", "note", "the largest city of Switzerland", "people", 4));

  @ParameterizedTest
  @CsvSource({
    "abc, 3",
    "東京, 4",
    "한국, 4",
    "ｱｲ, 2",
    "e\u0301, 1",
    "😀, 2",
    "✅, 2",
    "❤️, 2",
    "👍🏽, 2",
    "🇳🇿, 2",
    "👩‍👩‍👧, 2"
  })
  void measuresTextAsItIsShown(String text, int columns) {
    assertThat(Columns.of(text)).isEqualTo(columns);
    assertThat(Columns.cut(text, columns)).isEqualTo(text);
    assertThat(Columns.cut(text + text, columns + 1)).isIn(text + "…", text + text);
  }

  @Test
  void narrowsTheWidestColumnButNoNumber() throws IOException {
    assertThat(table(OptionalInt.of(36), CITIES))
        .isEqualTo(
            """
            name    note          people
            ------  ------------  --------------
            東京    日本の首都…   13960000000000
            Zürich  the largest…  4

            Cut to fit. To see it all, add | less -S
            """);
  }

  @Test
  void anIdAndAKeyOfThatNameNeverShareAColumn() throws IOException {
    assertThat(
            table(PIPE, List.of(Map.of(T.id, "a"), ImmutableMap.of(T.id, "b", "id", "own")))
                .lines()
                .map(line -> line.replaceAll(" +", " ").strip()))
        .containsExactly("~id id", "--- ---", "a", "b own");
  }

  @Test
  void stacksWhatCannotBeNarrowedEnough() throws IOException {
    assertThat(table(OptionalInt.of(30), CITIES))
        .startsWith(
            """
            name    東京
            note    日本の首都であり最大…
            people  13960000000000

            name    Zürich
            note    the largest city of S…
            people  4
            """);
  }

  @Test
  void cutsNothingThatFitsOrGoesToAPipe() throws IOException {
    assertThat(table(PIPE, CITIES))
        .isEqualTo(table(OptionalInt.of(55), CITIES))
        .contains("Zürich  the largest city of Switzerland  4")
        .hasLineCount(4);
    assertThat(table(PIPE, List.of(Map.of("text", "x".repeat(5_000))))).contains("x".repeat(5_000));
    assertThat(table(OptionalInt.of(20), List.of("x".repeat(50)))).isEqualTo("x".repeat(50) + "\n");
  }

  @Test
  void everyTableFits() throws IOException {
    Random random = new Random(1);
    List<String> pieces = List.of("a", "word ", "東", "👩‍👩‍👧", "e\u0301", "\n");
    for (int round = 0; round < 200; round++) {
      int width = 40 + random.nextInt(100);
      int keys = 1 + random.nextInt(20);
      List<Map<String, String>> rows =
          Stream.<Map<String, String>>generate(LinkedHashMap::new)
              .limit(1 + random.nextInt(3))
              .toList();
      for (int key = 0; key < keys; key++) {
        String name = key + pieces.get(random.nextInt(pieces.size())).repeat(random.nextInt(20));
        rows.forEach(
            row ->
                row.put(
                    name, pieces.get(random.nextInt(pieces.size())).repeat(random.nextInt(40))));
      }

      String table = table(OptionalInt.of(width), rows);

      assertThat(table.lines()).allMatch(line -> Columns.of(line) <= width);
      assertThat(table.contains("Cut to fit")).as(table).isEqualTo(table.contains("…"));
    }
  }

  @Test
  void progressIsDrawnOnATerminalOnlyAndLeavesNothing() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ByteArrayOutputStream pipe = new ByteArrayOutputStream();
    Output terminal = new Output(screen, () -> OptionalInt.of(70));
    String erased = "\r" + " ".repeat(69) + "\r";

    try (ProgressLine unseen = ProgressLine.ofBytes(new Output(pipe, () -> PIPE), "Reading", 400);
        ProgressLine bytes = ProgressLine.ofBytes(terminal, "Reading", 400);
        ProgressLine count = ProgressLine.counting(terminal, "Writing", "elements")) {
      unseen.stepTo(100);
      bytes.stepTo(100);
      count.stepTo(12_345);
      await()
          .untilAsserted(
              () ->
                  assertThat(screen.toString(UTF_8))
                      .contains("25%", "100/400 B", "Writing... 12,345 elements"));
      terminal.println("A note.");
      bytes.close();
    }

    assertThat(screen.toString(UTF_8))
        .contains(erased + "A note.\n")
        .matches("(?s).*(\n|" + erased + ")");
    assertThat(pipe.size()).isZero();
  }

  private static String table(OptionalInt columns, List<?> results) throws IOException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    try (ResultGrid grid = new ResultGrid(false)) {
      for (Object result : results) {
        grid.add(result);
      }
      grid.print(new Output(screen, () -> columns));
    }
    return screen.toString(UTF_8);
  }
}
