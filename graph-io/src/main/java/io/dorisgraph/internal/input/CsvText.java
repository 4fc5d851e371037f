package io.dorisgraph.internal.input;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The two escapes within a cell of CSV. Each is undone exactly, so an export loads unchanged. */
public final class CsvText {
  /** What a spreadsheet would run, also behind apostrophes, which must come back as they were. */
  private static final Pattern FORMULA = Pattern.compile("'*+(?:[\\t\\r]|\\s*+[=+\\-@＝＋－＠])");

  private static final Pattern TOTAL =
      Pattern.compile("(?=\\p{Upper})(?i:(grand |sub-?)?totals?|sum):?");

  private CsvText() {}

  /** Whether a row that starts with this cell, without quotes, may be taken for a sum of rows. */
  public static boolean meansTotal(String cell) {
    return TOTAL.matcher(cell).matches();
  }

  /** Puts an apostrophe in front of text that a spreadsheet would take for a formula. */
  public static String guard(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  /** Whether a load that undoes guards would take an apostrophe off this text. */
  public static boolean looksGuarded(String text) {
    return text.startsWith("'") && FORMULA.matcher(text).lookingAt();
  }

  static String unguard(String cell) {
    return looksGuarded(cell) ? cell.substring(1) : cell;
  }

  /** Makes one cell of several values, unless they would not come back as they are. */
  public static Optional<String> join(List<String> members) {
    String cell = members.stream().map(member -> member.replace(";", "\\;")).collect(joining(";"));
    return Optional.of(cell).filter(any -> !cell.isEmpty() && split(cell, ';').equals(members));
  }

  static List<String> split(String cell, char separator) {
    List<String> members = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= cell.length(); end++) {
      if (end == cell.length()
          || (cell.charAt(end) == separator && !cell.startsWith("\\", end - 1))) {
        String member = cell.substring(start, end).strip();
        if (!member.isEmpty()) {
          members.add(member.replace("\\" + separator, String.valueOf(separator)));
        }
        start = end + 1;
      }
    }
    return members;
  }
}
