package io.dorisgraph.internal.input;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a CSV file is written, as its header shows. A title may stand above that.
 *
 * @param title the lines above the header
 * @param text the header, which spans several lines if a name has a break in it
 * @param crlf whether lines end as on Windows, and so those within a cell too
 */
record CsvLayout(List<String> title, String text, char separator, boolean crlf) {
  private static final String SEPARATORS = ",;\t|";
  private static final int MAX_TITLE_LINES = 20;

  /** Finds the header, and with it the separator: the one under which a line names an id column. */
  static Optional<CsvLayout> find(String head, ReadOptions options, ColumnFlags flags) {
    return candidates(head, options)
        .filter(layout -> Header.isOne(layout.names(), ColumnSyntax.CSV, flags))
        .min(
            Comparator.<CsvLayout>comparingInt(layout -> layout.title.size())
                .thenComparingInt(layout -> -layout.names().size()));
  }

  /** The likeliest header of a file that has no known one: the first of the widest lines. */
  static List<String> likelyNames(String head, ReadOptions options) {
    return candidates(head, options)
        .map(layout -> layout.filled(layout.text))
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  List<String> names() {
    return Lists.transform(CsvRecords.ofLine(text, separator).texts(), CsvText::unguard);
  }

  long firstLine() {
    return title.size() + 1L;
  }

  long lastLine() {
    return title.size() + text.lines().count();
  }

  /** Whether even the header is in quotes, so that "" is no empty string. */
  boolean quotesAll() {
    return CsvRecords.ofLine(text, separator).quoted().get(0);
  }

  /** A name such as id may well be a row's value, and the rows above it would be lost. */
  boolean mayBeARow() {
    int width = filled(text).size();
    return names().stream().noneMatch(ColumnSyntax.CSV::namesAnId)
        && title.stream().anyMatch(line -> filled(line).size() >= width);
  }

  private List<String> filled(String line) {
    return CsvRecords.ofLine(line, separator).texts().stream()
        .filter(cell -> !cell.isEmpty())
        .toList();
  }

  private static Stream<CsvLayout> candidates(String head, ReadOptions options) {
    Integer given = options.headerLine();
    int last = given == null ? MAX_TITLE_LINES + 1 : given;
    List<String> lines = head.lines().limit((long) last + MAX_TITLE_LINES).toList();
    List<Character> separators =
        options.separator() == null ? Lists.charactersOf(SEPARATORS) : List.of(options.separator());
    return IntStream.range(given == null ? 0 : given - 1, Math.min(last, lines.size()))
        .boxed()
        .flatMap(
            index -> {
              boolean crlf = head.contains(lines.get(index) + "\r\n");
              List<String> rest = lines.subList(index, lines.size());
              return separators.stream()
                  .map(
                      each ->
                          new CsvLayout(lines.subList(0, index), record(rest, each), each, crlf));
            });
  }

  /** The first line, and as many more as it takes to close its quotes. */
  private static String record(List<String> lines, char separator) {
    for (int count = 1; count <= lines.size() && lines.get(0).contains("\""); count++) {
      String text = String.join("\n", lines.subList(0, count));
      if (!CsvRecords.ofLine(text, separator).texts().isEmpty()) {
        return text;
      }
    }
    return lines.get(0);
  }
}
