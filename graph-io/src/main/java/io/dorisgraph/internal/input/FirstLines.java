package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.input.CsvRecords.Cells;
import io.dorisgraph.internal.value.Texts;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The start of a table that may have comments.
 *
 * @param preamble the blank lines and those with a leading # that the file starts with
 * @param rows a sample of the lines that are neither
 */
record FirstLines(Path path, String head, List<String> preamble, List<String> rows) {
  static final int SAMPLE_ROWS = 100;

  /** Where ids are not numbers, one may be a hashtag. */
  static final Pattern SURE_COMMENT = Pattern.compile("#++(\\s|$)");

  /** A spreadsheet's errors, such as #N/A and #REF!, are cells. */
  private static final Pattern ANY_COMMENT = Pattern.compile("#(?!N/A|[A-Z/0]++[!?])");

  private static final CharMatcher COMMENT_START = CharMatcher.anyOf("# \t");
  private static final Pattern WHOLE = Pattern.compile("-?\\d++");

  static FirstLines of(Path path, String head, ReadOptions options) {
    return new FirstLines(
        path,
        head,
        head.lines().takeWhile(line -> !isRow(line)).toList(),
        head.lines()
            .skip(requireNonNullElse(options.headerLine(), 0))
            .filter(FirstLines::isRow)
            .limit(SAMPLE_ROWS)
            .toList());
  }

  /** The text of a line of the preamble, counted from 1, without its #. */
  String comment(int line) {
    return COMMENT_START.trimLeadingFrom(preamble.get(line - 1));
  }

  /** The number of the preamble's last line that starts like a hashtag, and so may be a row. */
  Optional<Integer> lastDoubtfulComment() {
    return IntStream.rangeClosed(1, preamble.size())
        .filter(line -> startsWithHashtag(preamble.get(line - 1)))
        .boxed()
        .reduce(Math::max);
  }

  Stream<String> belowPreamble() {
    return head.lines().skip(preamble.size());
  }

  Cells firstRow(CsvDialect dialect) {
    return dialect.split(rows.isEmpty() ? "" : HeaderSearch.record(rows, dialect));
  }

  boolean hasQuotes() {
    return rows.stream().anyMatch(row -> row.contains("\""));
  }

  boolean hasSeparator() {
    return !rows.isEmpty() && CharMatcher.anyOf(",;|").matchesAnyOf(rows.get(0));
  }

  boolean hasCrlf() {
    return head.contains("\r\n");
  }

  /** Takes the last line above the rows. */
  CsvLayout layout(List<String> names, int line, CsvDialect dialect, List<String> notices) {
    List<String> below = line > preamble.size() ? rows.subList(1, rows.size()) : rows;
    boolean isNumbers =
        !below.isEmpty() && below.stream().allMatch(row -> startsWithNumbers(row, dialect, 1));
    return new CsvLayout(
        new Cells(Math.max(line, 1), names, new BitSet()),
        line,
        dialect,
        hasCrlf(),
        isNumbers ? ANY_COMMENT : SURE_COMMENT,
        false,
        notices);
  }

  DorisGraphException refusal(int line, String problem) {
    return Content.invalid(path + ", line " + line, problem, null);
  }

  DorisGraphException commentOrRow(int line) {
    return refusal(
        line,
        "%s may be a comment or a row. Give --header with --header-line %d if it is a comment, or with --header-line 0 if it is a row"
            .formatted(Texts.quote(preamble.get(line - 1)), line));
  }

  static boolean startsWithHashtag(String text) {
    return text.startsWith("#") && !SURE_COMMENT.matcher(text).lookingAt();
  }

  static boolean startsWithNumbers(String row, CsvDialect dialect, int count) {
    List<String> cells = dialect.split(row).texts();
    return cells.size() >= count
        && cells.subList(0, count).stream().allMatch(cell -> WHOLE.matcher(cell).matches());
  }

  private static boolean isRow(String line) {
    return !line.isBlank() && !line.startsWith("#");
  }
}
