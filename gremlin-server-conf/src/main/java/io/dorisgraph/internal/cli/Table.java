package io.dorisgraph.internal.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Prints rows under a header. To fit a terminal it narrows the widest columns, or if that is not
 * enough gives each cell a line of its own. For a pipe it cuts nothing.
 */
final class Table {
  private static final String GAP = "  ";
  private static final int MIN_CUT_WIDTH = 10;

  /** In a pipe, one huge cell must not pad every row to its size. */
  private static final int MAX_PADDED_WIDTH = 200;

  /**
   * @param width that of the widest cell, or of the name
   * @param numberWidth that of the widest number, since a part of one would mislead
   */
  record Column(String name, int width, int numberWidth) {
    Column holding(String cell, boolean isNumber) {
      int needed = Columns.of(cell);
      return new Column(
          name, Math.max(width, needed), Math.max(numberWidth, isNumber ? needed : 0));
    }

    Column named(String header) {
      return new Column(header, Math.max(width, Columns.of(header)), numberWidth);
    }

    int within(int limit) {
      return Math.max(numberWidth, Math.min(width, limit));
    }
  }

  private final PrintWriter out;
  private final List<Column> columns;
  private final OptionalInt room;
  private final boolean isStacked;
  private final int limit;
  private long printed;
  private boolean hasCut;

  Table(PrintWriter out, List<Column> columns, long rows) {
    this.out = out;
    this.columns = columns;
    this.room = Output.columns(out);
    // A single row loses least when it is turned on its side.
    this.isStacked = !fits(rows == 1 ? Integer.MAX_VALUE : MIN_CUT_WIDTH);
    this.limit =
        room.isEmpty()
            ? MAX_PADDED_WIDTH
            : IntStream.rangeClosed(1, room.getAsInt()).filter(this::fits).max().orElse(1);
  }

  /** Takes a cell for each column. */
  void print(List<String> cells) {
    if (isStacked) {
      out.print(printed > 0 ? "\n" : "");
      printStacked(cells);
    } else {
      if (printed == 0) {
        printLine(columns.stream().map(Column::name).toList());
        printLine(columns.stream().map(column -> "-".repeat(column.within(limit))).toList());
      }
      printLine(cells);
    }
    printed++;
  }

  /** Says how to see what was cut. */
  void end() {
    if (hasCut) {
      out.print("\nCut to fit. To see it all, add | less -S\n");
    }
  }

  private boolean fits(int limit) {
    return room.isEmpty()
        || columns.stream().mapToLong(column -> column.within(limit) + GAP.length()).sum()
            <= room.getAsInt() + GAP.length();
  }

  private void printLine(List<String> cells) {
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      shown.add(fill(cells.get(i), columns.get(i).within(limit)));
    }
    out.print(String.join(GAP, shown).stripTrailing() + "\n");
  }

  private void printStacked(List<String> cells) {
    int longestName = columns.stream().mapToInt(each -> Columns.of(each.name())).max().orElse(0);
    int nameWidth = Math.min(longestName, room.getAsInt() / 2);
    int rest = Math.max(1, room.getAsInt() - nameWidth - GAP.length());
    for (int i = 0; i < cells.size(); i++) {
      Column column = columns.get(i);
      // Where labels are mixed, each row has only a few of the keys.
      if (!cells.get(i).isEmpty()) {
        String line =
            fill(column.name(), nameWidth) + GAP + fill(cells.get(i), column.within(rest));
        out.print(line.stripTrailing() + "\n");
      }
    }
  }

  private String fill(String text, int width) {
    String shown = room.isEmpty() ? text : Columns.cut(text, width);
    hasCut |= !shown.equals(text);
    return Columns.pad(shown, width);
  }
}
