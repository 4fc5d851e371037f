package io.dorisgraph.internal.input;

import io.dorisgraph.internal.input.CsvRecords.Cells;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file is written, as its first lines show.
 *
 * @param header its line counts from the start of the file
 * @param skippedLines all those above the first row
 * @param crlf whether lines end as on Windows, and so those within a cell too
 * @param comment matches the start of a line that is no row, in a file that has comments
 * @param isGiven whether the names are those of --header
 * @param notices what a user should know about it
 */
record CsvLayout(
    Cells header,
    long skippedLines,
    CsvDialect dialect,
    boolean crlf,
    @Nullable Pattern comment,
    boolean isGiven,
    List<String> notices) {

  List<String> names() {
    return header.texts().stream().map(Apostrophes.of(header)::read).toList();
  }

  /** Whether even the header is in quotes, so that "" is no empty string. */
  boolean quotesAll() {
    return header.quoted().get(0);
  }

  boolean isComment(Cells record) {
    return comment != null
        && !record.quoted().get(0)
        && record.texts().get(0).startsWith("#")
        && comment.matcher(dialect.join(record)).lookingAt();
  }
}
