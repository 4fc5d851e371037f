package io.dorisgraph.internal.input;

import static io.dorisgraph.internal.input.CsvDialect.AT_BLANKS;
import static io.dorisgraph.internal.input.FirstLines.startsWithNumbers;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Lays out rows that nothing names as edges from their first column to their second, as SNAP writes
 * them: with tabs or spaces, and # before each comment.
 */
final class EdgeList {
  private static final CsvDialect AT_TABS = new CsvDialect('\t', false);
  private static final Pattern TABLE_FILE = Pattern.compile("(?is).*\\.[ctp]sv(\\.gz)?");
  private static final Splitter WORDS = Splitter.onPattern("\\W").omitEmptyStrings();

  private final FirstLines lines;

  EdgeList(FirstLines lines) {
    this.lines = lines;
  }

  /**
   * Pairs in a file called .csv or .tsv may as well be ids and their values, so there it takes
   * comments, too.
   */
  Optional<CsvLayout> find() {
    List<String> rows = lines.rows();
    boolean hasComments = lines.preamble().stream().anyMatch(line -> !line.isBlank());
    boolean isTable = TABLE_FILE.matcher(lines.path().toString()).matches();
    boolean isPairs =
        hasComments
            && !isTable
            && !lines.hasSeparator()
            && !lines.hasQuotes()
            && rows.stream().allMatch(row -> width(row, AT_BLANKS) == 2)
            && rows.stream().noneMatch(row -> startsWithNumbers(row, AT_BLANKS, 2));
    boolean isNumbers =
        (hasComments || !isTable)
            && rows.stream().allMatch(row -> startsWithNumbers(row, AT_BLANKS, 2));
    if (rows.isEmpty() || !(isPairs || isNumbers)) {
      return Optional.empty();
    }
    CsvDialect dialect = isPairs ? AT_BLANKS : dialectOfNumbers();
    int width = width(rows.get(0), dialect);
    checkEndsLead(width);
    int above = isPairs && startsWithHashtags() ? 0 : lines.preamble().size();
    String notice =
        "it has no header, so each line%s is read as an edge from its first column to its second. --header names the columns otherwise"
            .formatted(above == 0 ? "" : " after line " + above);
    return Optional.of(lines.layout(names(width), above, dialect, List.of(notice)));
  }

  /** Two tabs in a row have an empty cell between them, unless they only line up columns. */
  private CsvDialect dialectOfNumbers() {
    List<String> rows = lines.rows();
    int width = width(rows.get(0), AT_TABS);
    if (rows.stream().allMatch(row -> width(row, AT_BLANKS) == 2) && width <= 2) {
      return AT_BLANKS;
    } else if (rows.stream()
        .allMatch(row -> width(row, AT_TABS) == width && startsWithNumbers(row, AT_TABS, 2))) {
      return AT_TABS;
    }
    Optional<String> gap = rows.stream().filter(row -> row.strip().contains("\t\t")).findFirst();
    if (gap.isPresent() && rows.stream().anyMatch(row -> width(row, AT_BLANKS) > 2)) {
      throw lines.refusal(
          lines.head().lines().toList().indexOf(gap.get()) + 1,
          "two tabs in a row may have an empty cell between them, or only line up the columns. Name the columns with --header");
    }
    return AT_BLANKS;
  }

  /** Refuses a comment that may name the columns, and has the ends in other places. */
  private void checkEndsLead(int width) {
    for (int line = 1; line <= lines.preamble().size(); line++) {
      String comment = lines.comment(line);
      List<String> words = WORDS.splitToList(comment.substring(comment.lastIndexOf(':') + 1));
      Optional<EndColumns> ends = CommonColumnNames.possibleEnds(words);
      if (words.size() == width && ends.isPresent() && !ends.get().equals(new EndColumns(0, 1))) {
        throw lines.refusal(
            line,
            "the comment %s may name the columns, and then edges do not go from the first to the second. Name the columns with --header, and call the ends source and target"
                .formatted(Texts.quote(comment)));
      }
    }
  }

  /** Whether lines such as "#go #java" at the top are edges. Throws if that cannot be told. */
  private boolean startsWithHashtags() {
    if (lines
        .belowPreamble()
        .filter(line -> !FirstLines.SURE_COMMENT.matcher(line).lookingAt())
        .noneMatch(line -> line.contains("#"))) {
      return false;
    }
    for (int line = 1; line <= lines.preamble().size(); line++) {
      String text = lines.preamble().get(line - 1);
      if (FirstLines.startsWithHashtag(text)
          && !AT_BLANKS.split(text).texts().stream().allMatch(FirstLines::startsWithHashtag)) {
        throw lines.commentOrRow(line);
      }
    }
    return true;
  }

  private List<String> names(int width) {
    String last = lines.preamble().isEmpty() ? "" : lines.comment(lines.preamble().size());
    List<String> named = last.contains("\t") ? AT_BLANKS.split(last).texts() : List.of();
    List<String> names = Lists.newArrayList("source", "target");
    while (names.size() < width) {
      names.add(named.size() == width ? named.get(names.size()) : "column" + (names.size() + 1));
    }
    return names;
  }

  private static int width(String row, CsvDialect dialect) {
    return dialect.split(row).texts().size();
  }
}
