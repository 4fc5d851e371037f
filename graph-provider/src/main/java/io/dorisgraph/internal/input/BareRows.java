package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.input.CsvRecords.Cells;
import io.dorisgraph.internal.value.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Lays out a table that has no header of CSV's kind: an edge list as SNAP writes it, with tabs or
 * spaces and # before each comment, or any rows whose columns --header names.
 */
final class BareRows {
  private static final int SAMPLE_ROWS = 100;
  private static final CsvDialect BLANKS = new CsvDialect(CsvDialect.BLANKS, false);
  private static final CharMatcher COMMENT_START = CharMatcher.anyOf("# \t");
  private static final Pattern ANY_COMMENT = Pattern.compile("#");

  /** Where ids are not numbers, one may be a hashtag. */
  private static final Pattern SURE_COMMENT = Pattern.compile("#(\\s|#|$)");

  private static final Pattern WHOLE = Pattern.compile("-?\\d++");
  private static final Pattern TABLE_FILE = Pattern.compile("(?is).*\\.[ctp]sv(\\.gz)?");

  private final Path path;
  private final ReadOptions options;
  private final boolean crlf;

  /** The comments and blank lines that the file starts with. */
  private final List<String> preamble;

  private final List<String> rows;

  BareRows(Path path, String head, ReadOptions options) {
    this.path = path;
    this.options = options;
    this.crlf = head.contains("\r\n");
    this.preamble = head.lines().takeWhile(line -> !isRow(line)).toList();
    this.rows =
        head.lines()
            .skip(requireNonNullElse(options.headerLine(), 0))
            .filter(BareRows::isRow)
            .limit(SAMPLE_ROWS)
            .toList();
  }

  /** Finds a first line that has spaces between its names. */
  Optional<CsvLayout> findSpacedHeader(Predicate<List<String>> isHeader) {
    return Optional.of(firstRow(BLANKS).texts())
        .filter(names -> options.separator() == null && !hasSeparator() && leads(names, isHeader))
        .map(names -> layout(names, preamble.size() + 1, BLANKS, List.of()));
  }

  /** Finds a header in a comment above the rows, unless the first of those is one. */
  Optional<CsvLayout> findCommentedHeader(Predicate<List<String>> isHeader) {
    if (CsvDialect.candidates(options).stream()
        .anyMatch(each -> isHeader.test(firstRow(each).texts()))) {
      return Optional.empty();
    }
    List<CsvDialect> dialects = dialects(isNumbersAmongBlanks());
    for (int line = preamble.size(); line > Math.max(preamble.size() - SAMPLE_ROWS, 0); line--) {
      String comment = COMMENT_START.trimLeadingFrom(preamble.get(line - 1));
      for (CsvDialect dialect : dialects) {
        List<String> names = dialect.split(comment).texts();
        if (names.size() > 1
            && (rows.isEmpty() || names.size() == firstRow(dialect).texts().size())
            && (dialect.equals(BLANKS) ? leads(names, isHeader) : isHeader.test(names))) {
          return Optional.of(layout(names, line, dialect, List.of()));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Takes the first two columns for the ends of edges. Pairs in a file called .csv or .tsv may as
   * well be ids and their values, so there it takes comments, too.
   */
  Optional<CsvLayout> asEdgeList() {
    int width = firstRow(BLANKS).texts().size();
    boolean hasComments = preamble.stream().anyMatch(line -> !line.isBlank());
    boolean isTable = TABLE_FILE.matcher(path.toString()).matches();
    boolean isPairs =
        hasComments
            && !isTable
            && !hasSeparator()
            && !hasQuotes()
            && rows.stream().map(BLANKS::split).allMatch(row -> row.texts().size() == 2)
            && rows.stream().noneMatch(row -> startsWithNumbers(row, BLANKS, 2));
    boolean isNumbers =
        (hasComments || !isTable)
            && rows.stream().allMatch(row -> startsWithNumbers(row, BLANKS, 2));
    if (width < 2 || options.separator() != null || !(isPairs || isNumbers)) {
      return Optional.empty();
    }
    String last =
        COMMENT_START.trimLeadingFrom(preamble.isEmpty() ? "" : preamble.get(preamble.size() - 1));
    List<String> named = last.contains("\t") ? BLANKS.split(last).texts() : List.of();
    List<String> names = Lists.newArrayList("source", "target");
    while (names.size() < width) {
      names.add(named.size() == width ? named.get(names.size()) : "column" + (names.size() + 1));
    }
    String notice =
        "it has no header, so each line is read as an edge from its first column to its second. --header names the columns otherwise";
    return Optional.of(layout(names, 0, BLANKS, List.of(notice)));
  }

  /**
   * Lays the rows out under the names of --header, which replace a line that --header-line gives.
   */
  CsvLayout underGivenHeader() {
    List<String> names = options.header();
    CsvDialect dialect =
        dialects(false).stream()
            .filter(each -> rows.isEmpty() || firstRow(each).texts().size() == names.size())
            .findFirst()
            .orElseThrow(
                () ->
                    Content.invalid(
                        path,
                        "--header names %s columns, but the first row, %s, has another number of cells"
                            .formatted(names.size(), Texts.quote(rows.get(0))),
                        null));
    Cells first = firstRow(dialect);
    BitSet quoted = new BitSet();
    quoted.set(0, first.quoted().cardinality() == names.size());
    return new CsvLayout(
        new Cells(1, names, quoted),
        requireNonNullElse(options.headerLine(), 0),
        dialect,
        crlf,
        comment(dialect, rows),
        true,
        List.of());
  }

  private CsvLayout layout(List<String> names, int line, CsvDialect dialect, List<String> notices) {
    List<String> below = line > preamble.size() ? rows.subList(1, rows.size()) : rows;
    return new CsvLayout(
        new Cells(Math.max(line, 1), names, new BitSet()),
        line,
        dialect,
        crlf,
        comment(dialect, below),
        false,
        notices);
  }

  private static Pattern comment(CsvDialect dialect, List<String> rows) {
    return !rows.isEmpty() && rows.stream().allMatch(row -> startsWithNumbers(row, dialect, 1))
        ? ANY_COMMENT
        : SURE_COMMENT;
  }

  private List<CsvDialect> dialects(boolean prefersBlanks) {
    List<CsvDialect> all = new ArrayList<>(CsvDialect.candidates(options));
    if (options.separator() == null) {
      all.add(prefersBlanks ? 0 : all.size(), BLANKS);
    }
    return all;
  }

  /** Such a list may mix tabs and spaces, which is safe to allow where no cell is empty. */
  private boolean isNumbersAmongBlanks() {
    return !rows.isEmpty()
        && !hasQuotes()
        && rows.stream().allMatch(row -> startsWithNumbers(row, BLANKS, 2))
        && rows.stream().noneMatch(row -> row.contains("\t\t") || row.endsWith("\t"));
  }

  private Cells firstRow(CsvDialect dialect) {
    return dialect.split(rows.isEmpty() ? "" : HeaderSearch.record(rows, dialect));
  }

  private boolean hasQuotes() {
    return rows.stream().anyMatch(row -> row.contains("\""));
  }

  private boolean hasSeparator() {
    return !rows.isEmpty() && CharMatcher.anyOf(",;|").matchesAnyOf(rows.get(0));
  }

  /** Any sentence splits at its spaces, so there the names that count must come first. */
  private static boolean leads(List<String> names, Predicate<List<String>> isHeader) {
    return names.size() > 1
        && isHeader.test(names.subList(0, 2))
        && !isHeader.test(names.subList(1, 2));
  }

  private static boolean startsWithNumbers(String row, CsvDialect dialect, int count) {
    List<String> cells = dialect.split(row).texts();
    return cells.size() >= count
        && cells.subList(0, count).stream().allMatch(cell -> WHOLE.matcher(cell).matches());
  }

  private static boolean isRow(String line) {
    return !line.isBlank() && !line.startsWith("#");
  }
}
