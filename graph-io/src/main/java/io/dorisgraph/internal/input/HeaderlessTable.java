package io.dorisgraph.internal.input;

import static io.dorisgraph.internal.input.CsvDialect.AT_BLANKS;
import static java.util.Objects.requireNonNullElse;

import io.dorisgraph.internal.input.CsvRecords.Cells;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Lays out a table that has no header of CSV's kind: its names are in a comment, have spaces
 * between them, or are those of --header.
 */
final class HeaderlessTable {
  private final FirstLines lines;
  private final ReadOptions options;

  HeaderlessTable(FirstLines lines, ReadOptions options) {
    this.lines = lines;
    this.options = options;
  }

  /** Finds a first line that has spaces between its names. */
  Optional<CsvLayout> findSpacedHeader(Predicate<List<String>> isHeader) {
    return Optional.of(lines.firstRow(AT_BLANKS).texts())
        .filter(any -> options.separator() == null && !lines.hasSeparator())
        .filter(names -> leads(names, isHeader))
        .map(names -> lines.layout(names, lines.preamble().size() + 1, AT_BLANKS, List.of()));
  }

  /** Finds a header in a comment above the rows, unless the first of those is one. */
  Optional<CsvLayout> findCommentedHeader(Predicate<List<String>> isHeader) {
    if (CsvDialect.candidates(options).stream()
        .anyMatch(each -> isHeader.test(lines.firstRow(each).texts()))) {
      return Optional.empty();
    }
    List<CsvDialect> dialects = dialects(isNumbersAmongBlanks());
    int last = lines.preamble().size();
    for (int line = last; line > Math.max(last - FirstLines.SAMPLE_ROWS, 0); line--) {
      for (CsvDialect dialect : dialects) {
        List<String> names = dialect.split(lines.comment(line)).texts();
        if (names.size() > 1
            && fitsFirstRow(names, dialect)
            && (dialect.equals(AT_BLANKS)
                ? leads(names, isHeader) || hasEndsSideBySide(names, isHeader)
                : isHeader.test(names))) {
          return Optional.of(lines.layout(names, line, dialect, List.of()));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Lays the rows out under the names of --header, which replace a line that --header-line gives.
   */
  CsvLayout underGivenHeader() {
    List<String> names = options.header();
    CsvDialect dialect =
        dialects(false).stream()
            .filter(each -> fitsFirstRow(names, each))
            .findFirst()
            .orElseThrow(
                () ->
                    Content.invalid(
                        lines.path(),
                        "--header names %s columns, but the first row, %s, has another number of cells"
                            .formatted(names.size(), Texts.quote(lines.rows().get(0))),
                        null));
    Optional<Integer> doubtful = lines.lastDoubtfulComment();
    if (doubtful.isPresent()
        && options.headerLine() == null
        && !lines.rows().isEmpty()
        && lines.belowPreamble().noneMatch(FirstLines::startsWithHashtag)) {
      throw lines.commentOrRow(doubtful.get());
    }
    BitSet quoted = new BitSet();
    quoted.set(0, lines.firstRow(dialect).quoted().cardinality() == names.size());
    return new CsvLayout(
        new Cells(1, names, quoted),
        requireNonNullElse(options.headerLine(), 0),
        dialect,
        lines.hasCrlf(),
        FirstLines.SURE_COMMENT,
        true,
        List.of());
  }

  private boolean fitsFirstRow(List<String> names, CsvDialect dialect) {
    return lines.rows().isEmpty() || names.size() == lines.firstRow(dialect).texts().size();
  }

  private List<CsvDialect> dialects(boolean prefersBlanks) {
    List<CsvDialect> all = new ArrayList<>(CsvDialect.candidates(options));
    if (options.separator() == null) {
      all.add(prefersBlanks ? 0 : all.size(), AT_BLANKS);
    }
    return all;
  }

  /** Such a list may mix tabs and spaces, which is safe to allow where no cell is empty. */
  private boolean isNumbersAmongBlanks() {
    List<String> rows = lines.rows();
    return !rows.isEmpty()
        && !lines.hasQuotes()
        && rows.stream().allMatch(row -> FirstLines.startsWithNumbers(row, AT_BLANKS, 2))
        && rows.stream().noneMatch(row -> row.contains("\t\t") || row.endsWith("\t"));
  }

  /** Any sentence splits at its spaces, so there the names that count must come first. */
  private static boolean leads(List<String> names, Predicate<List<String>> isHeader) {
    return names.size() > 1
        && isHeader.test(names.subList(0, 2))
        && !isHeader.test(names.subList(1, 2));
  }

  /** A sentence would have a word between them, as in "source to target". */
  private boolean hasEndsSideBySide(List<String> names, Predicate<List<String>> isHeader) {
    return !lines.rows().isEmpty()
        && isHeader.test(names)
        && IntStream.range(1, names.size() - 1)
            .anyMatch(
                i ->
                    leads(names.subList(i, i + 2), isHeader)
                        && !isHeader.test(names.subList(i, i + 1)));
  }
}
