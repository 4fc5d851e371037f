package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Doubles;
import io.dorisgraph.internal.input.CsvRecords.Cells;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the header of a CSV file, and with it the separator. A title may stand above it. */
final class HeaderSearch {
  private static final int MAX_TITLE_LINES = 20;

  /**
   * A line as one separator splits it.
   *
   * @param title the lines above it
   * @param text spans several lines if a name has a break in it
   */
  private record Candidate(List<String> title, String text, CsvDialect dialect) {
    Cells cells() {
      return dialect.split(text);
    }

    /** A name such as id may well be a row's value, and the rows above it would be lost. */
    boolean mayBeARow() {
      return cells().texts().stream().noneMatch(ColumnSyntax.CSV::namesAnId)
          && title.stream().map(dialect::split).anyMatch(this::isAsWide);
    }

    /** A title has few cells filled. A data frame's header lacks only its first name. */
    private boolean isAsWide(Cells above) {
      Cells own = cells();
      int filled = above.filled().size();
      boolean lacksFirst = filled > 0 && above.texts().get(0).isEmpty();
      boolean hasNumber = own.texts().stream().anyMatch(cell -> Doubles.tryParse(cell) != null);
      return filled + (lacksFirst && filled > 1 ? 1 : 0) >= own.filled().size()
          || (hasNumber
              && above.texts().size() == own.texts().size()
              && (lacksFirst || filled > 1));
    }
  }

  private final Path path;
  private final String head;
  private final ReadOptions options;

  HeaderSearch(Path path, String head, ReadOptions options) {
    this.path = path;
    this.head = head;
    this.options = options;
  }

  /** The first line whose names pass a test, under the separator that gives it the most. */
  Optional<CsvLayout> find(Predicate<List<String>> isHeader) {
    return first(isHeader).map(this::layout);
  }

  /** The same, but nothing if the lines above it suggest that it is a row. */
  Optional<CsvLayout> findUnlessRow(Predicate<List<String>> isHeader) {
    return first(isHeader).filter(candidate -> !candidate.mayBeARow()).map(this::layout);
  }

  /** The likeliest header of a file that has no known one: the first of the widest lines. */
  List<String> likelyNames() {
    return candidates()
        .map(candidate -> candidate.cells().filled())
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
  }

  private Optional<Candidate> first(Predicate<List<String>> isHeader) {
    return candidates()
        .filter(each -> isHeader.test(each.cells().texts().stream().map(CsvText::unguard).toList()))
        .min(
            Comparator.<Candidate>comparingInt(each -> each.title().size())
                .thenComparingInt(each -> -each.cells().texts().size()));
  }

  private CsvLayout layout(Candidate found) {
    int line = found.title().size() + 1;
    if (options.headerLine() == null && found.mayBeARow()) {
      throw Content.invalid(
          path + ", line " + line,
          "this line names the id column, but one above it is as wide, so it may be a row. If it is the header, give --header-line "
              + line
              + ". If not, name the column of ids with --id, or all columns with --header",
          null);
    }
    Cells cells = found.cells();
    return new CsvLayout(
        new Cells(line, cells.texts(), cells.quoted()),
        found.title().size() + found.text().lines().count(),
        found.dialect(),
        head.contains(found.text().lines().findFirst().orElse("") + "\r\n"),
        null,
        false,
        List.of());
  }

  private Stream<Candidate> candidates() {
    Integer given = options.headerLine();
    int last = requireNonNullElse(given, MAX_TITLE_LINES + 1);
    List<String> lines = head.lines().limit((long) last + MAX_TITLE_LINES).toList();
    return IntStream.range(given == null ? 0 : Math.max(given - 1, 0), Math.min(last, lines.size()))
        .boxed()
        .flatMap(
            index ->
                CsvDialect.candidates(options).stream()
                    .map(
                        dialect ->
                            new Candidate(
                                lines.subList(0, index),
                                record(lines.subList(index, lines.size()), dialect),
                                dialect)));
  }

  /** The first line, and as many more as it takes to close its quotes. */
  static String record(List<String> lines, CsvDialect dialect) {
    for (int count = 1; count <= lines.size() && lines.get(0).contains("\""); count++) {
      String text = String.join("\n", lines.subList(0, count));
      if (!dialect.split(text).texts().isEmpty()) {
        return text;
      }
    }
    return lines.get(0);
  }
}
