package io.dorisgraph.internal.input;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Longs;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.input.CsvRecords.Cells;
import io.dorisgraph.internal.value.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Streams the rows below a CSV file's header, and matches their cells to its columns. */
final class CsvRows {
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');

  /** How far past the last good record to look for what has broken the next. */
  private static final int MAX_SUSPECT_LINES = 100;

  private final Path path;
  private final CsvLayout layout;
  private final List<Column> columns;
  private final ReadOptions options;

  CsvRows(Path path, CsvLayout layout, List<Column> columns, ReadOptions options) {
    this.path = path;
    this.layout = layout;
    this.columns = columns;
    this.options = options;
  }

  void forEach(Consumer<Cells> action, LongConsumer progress) {
    long line = layout.skippedLines();
    try (Content content = Content.open(path, progress)) {
      Iterator<Cells> records = layout.dialect().records(textAfter(line, content));
      while (records.hasNext()) {
        Cells record = records.next();
        content.endRow();
        line = layout.skippedLines() + record.line();
        if (!record.isBlank() && !layout.isComment(record) && !repeatsHeader(record.texts())) {
          action.accept(record);
        }
      }
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw Throwables.getRootCause(e) instanceof CsvParseException
          ? brokenQuote(line, e)
          : Content.unreadable(path + ", after line " + line, e);
    }
  }

  private BufferedReader textAfter(long line, Content content) throws IOException {
    BufferedReader text = content.text(options.encoding());
    for (long skipped = 0; skipped < line; skipped++) {
      text.readLine();
      content.endRow();
    }
    return text;
  }

  /** Takes the line on which the last good record starts. */
  private DorisGraphException brokenQuote(long line, Exception failure) {
    try (Content content = Content.open(path, count -> {})) {
      int escape =
          Iterators.indexOf(
              textAfter(line, content).lines().limit(MAX_SUSPECT_LINES).iterator(),
              text -> text.contains("\\\""));
      if (escape >= 0 && !options.backslashEscapes()) {
        return Content.invalid(
            path + ", line " + (line + escape + 1),
            "a quote is written as \\\", where CSV doubles it. Give --backslash-escapes to read it so",
            failure);
      }
    } catch (IOException | UncheckedIOException e) {
      failure.addSuppressed(e);
    }
    return Content.invalid(
        path,
        "the text after line %d has a quote that is not closed where its cell ends, or a cell of more than 16 million characters"
            .formatted(line),
        failure);
  }

  /** Joining files leaves their headers among the rows. A lone name may as well be an id. */
  private boolean repeatsHeader(List<String> texts) {
    if (texts.size() != columns.size()) {
      return false;
    }
    for (int i = 0; i < texts.size(); i++) {
      if (!BYTE_ORDER_MARK.trimLeadingFrom(texts.get(i)).equalsIgnoreCase(columns.get(i).name())) {
        return false;
      }
    }
    return texts.size() > 1 || ColumnSyntax.CSV.namesAnId(columns.get(0).name());
  }

  /** A text or null for each column. Throws {@link BadRow}. */
  List<@Nullable Object> cells(Cells record, Apostrophes apostrophes) {
    if (record.isTotal()) {
      throw new BadRow(
          "this row looks like a spreadsheet's total. Remove it, or put its first cell in double quotes");
    }
    List<String> texts = record.texts();
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    for (int i = 0; i < Math.max(texts.size(), columns.size()); i++) {
      boolean named = i < columns.size() && !columns.get(i).name().isEmpty();
      String text = i < texts.size() ? texts.get(i) : "";
      if (named && i >= texts.size()) {
        throw new BadRow(columns.get(i), "the row ends before this column");
      } else if (named && !Texts.isWellFormed(text)) {
        throw BadRow.notText(columns.get(i));
      } else if (!named && !text.isBlank() && !(i == 0 && Longs.tryParse(text) != null)) {
        // The exception is for a data frame, which numbers its rows in a first column without a
        // name.
        throw new BadRow(
            "column " + (i + 1),
            "the header has no name for this cell. If a value holds the separator, put it in double quotes");
      }
      boolean isValue =
          named
              && (!text.isEmpty()
                  || (record.quoted().get(i)
                      && !layout.quotesAll()
                      && columns.get(i).field() == null));
      String cell = layout.crlf() ? text.replace("\r\n", "\n") : text;
      cells.add(isValue ? apostrophes.read(cell) : null);
    }
    return cells;
  }
}
