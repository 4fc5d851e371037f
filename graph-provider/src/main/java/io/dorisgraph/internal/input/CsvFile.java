package io.dorisgraph.internal.input;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.dorisgraph.internal.input.CsvRecords.Cells;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file whose header has been found. */
final class CsvFile implements Source {
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');

  private final Path path;
  private final ReadOptions options;
  private final CsvLayout layout;
  private final long headerLine;
  private final boolean quotesAll;
  private final Table table;

  CsvFile(Path path, CsvLayout layout, ReadOptions options, ColumnFlags flags) {
    this.path = path;
    this.options = options;
    this.layout = layout;
    this.headerLine = layout.lastLine();
    this.quotesAll = layout.quotesAll();
    try {
      if (options.headerLine() == null && layout.mayBeARow()) {
        throw new BadRow(
            "this line names the id column, but one above it is as wide, so it may be a row. If it is the header, give --header-line "
                + layout.firstLine());
      }
      String label = FileName.of(path).label();
      this.table =
          new Table(
              Header.parse(layout.names(), ColumnSyntax.CSV, flags, label),
              new Spelling(options.conventions(), Suppliers.memoize(this::survey)),
              options.arraySeparator(),
              true);
    } catch (BadRow e) {
      throw e.at(path + ", line " + layout.firstLine());
    }
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String format() {
    return "CSV";
  }

  @Override
  public Optional<String> column(Field field) {
    return table.header().describe(field);
  }

  @Override
  public void read(Consumer<Entry> action, LongConsumer progress) {
    forEachRecord(
        record ->
            action.accept(
                Entry.atLine(
                    headerLine + record.line(),
                    () -> text(record),
                    () -> table.parse(cells(record)))),
        progress);
  }

  private void forEachRecord(Consumer<Cells> action, LongConsumer progress) {
    long line = headerLine;
    try (Content content = Content.open(path, progress)) {
      BufferedReader text = content.text(options.encoding());
      for (long skipped = 0; skipped < headerLine; skipped++) {
        text.readLine();
      }
      for (Cells record : CsvRecords.of(text, layout.separator())) {
        content.endRow();
        line = headerLine + record.line();
        if (!record.isBlank() && !repeatsHeader(record.texts())) {
          action.accept(record);
        }
      }
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw Throwables.getRootCause(e) instanceof CsvParseException
          ? Content.invalid(
              path,
              "the text after line %d has a quote that is not closed where its cell ends, or a cell of more than 16 million characters"
                  .formatted(line),
              e)
          : Content.unreadable(path + ", after line " + line, e);
    }
  }

  /** Joining files leaves their headers among the rows. A lone name may as well be an id. */
  private boolean repeatsHeader(List<String> texts) {
    List<Column> columns = table.header().columns();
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

  private List<@Nullable Object> cells(Cells record) {
    if (record.isTotal()) {
      throw new BadRow(
          "this row looks like a spreadsheet's total. Remove it, or put its first cell in double quotes");
    }
    List<Column> columns = table.header().columns();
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
                  || (record.quoted().get(i) && !quotesAll && columns.get(i).field() == null));
      cells.add(
          isValue ? CsvText.unguard(layout.crlf() ? text.replace("\r\n", "\n") : text) : null);
    }
    return cells;
  }

  /** Reads the whole file once more, for what its unmistakable cells say about the others. */
  private Set<Convention> survey() {
    Set<Convention> shown = EnumSet.noneOf(Convention.class);
    forEachRecord(
        record -> {
          for (Column column : table.header().columns()) {
            Column.Property property = column.property();
            CellType type = property == null ? null : property.type();
            if (type != null && type != CellType.STRING && column.index() < record.texts().size()) {
              for (String cell :
                  CsvText.split(record.texts().get(column.index()), options.arraySeparator())) {
                type.shownBy(cell).ifPresent(shown::add);
              }
            }
          }
        },
        count -> {});
    return shown;
  }

  private String text(Cells record) {
    List<String> texts = record.texts();
    return IntStream.range(0, texts.size())
        .mapToObj(
            i ->
                record.quoted().get(i)
                    ? '"' + texts.get(i).replace("\"", "\"\"") + '"'
                    : texts.get(i))
        .collect(joining(String.valueOf(layout.separator())));
  }
}
