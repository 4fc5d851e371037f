package io.dorisgraph.internal.input;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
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
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV file whose header has been found. A title may stand above it. */
final class CsvFile implements Source {
  private static final String SEPARATORS = ",;\t|";
  private static final int MAX_LINES_ABOVE_HEADER = 20;

  /**
   * How the file is written.
   *
   * @param quotesAll whether even the header is in quotes, so that "" is no empty string
   * @param crlf whether lines end as on Windows, and so those within a cell too
   */
  private record Layout(char separator, long headerLine, boolean quotesAll, boolean crlf) {}

  private final Path path;
  private final ReadOptions options;
  private final Layout layout;
  private final Table table;

  private CsvFile(Path path, ReadOptions options, Layout layout, Header header) {
    this.path = path;
    this.options = options;
    this.layout = layout;
    Spelling spelling = new Spelling(options.conventions(), Suppliers.memoize(this::survey));
    this.table =
        new Table(header, Table.defaultLabel(path), spelling, options.arraySeparator(), true);
  }

  /** Finds the header, and with it the separator: the one under which a line names an id column. */
  static Optional<Source> find(Path path, String head, ReadOptions options, ColumnFlags flags) {
    List<String> lines = firstLines(head);
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      Optional<Character> separator =
          separators(options)
              .filter(each -> Header.isOne(names(line, each), ColumnSyntax.CSV, flags))
              .max(Comparator.comparingInt(each -> names(line, each).size()));
      if (separator.isPresent()) {
        try {
          Header header = Header.parse(names(line, separator.get()), ColumnSyntax.CSV, flags);
          boolean quotesAll = CsvRecords.ofLine(line, separator.get()).quoted().get(0);
          Layout layout =
              new Layout(separator.get(), index + 1L, quotesAll, head.contains(line + "\r\n"));
          return Optional.of(new CsvFile(path, options, layout, header));
        } catch (BadRow e) {
          throw e.at(path + ", line " + (index + 1));
        }
      }
    }
    return Optional.empty();
  }

  /** The likeliest header of a file that has no known one: the first of the widest lines. */
  static List<String> likelyNames(String head, ReadOptions options) {
    return firstLines(head).stream()
        .flatMap(line -> separators(options).map(separator -> names(line, separator)))
        .map(names -> names.stream().filter(name -> !name.isEmpty()).toList())
        .max(Comparator.comparingInt(List::size))
        .orElse(List.of());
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
        (record, isLast) ->
            action.accept(
                Entry.atLine(
                    layout.headerLine() + record.line(),
                    () -> text(record),
                    () -> parse(record, isLast))),
        progress);
  }

  /**
   * Hands on each row, and whether it is the last: no empty one, and no repetition of the header.
   */
  private void forEachRecord(BiConsumer<Cells, Boolean> action, LongConsumer progress) {
    List<String> names = table.header().columns().stream().map(Column::name).toList();
    long line = layout.headerLine();
    try (Content content = Content.open(path, progress)) {
      BufferedReader text = content.text(options.encoding());
      for (long skipped = 0; skipped < layout.headerLine(); skipped++) {
        text.readLine();
      }
      Cells held = null;
      for (Cells record : CsvRecords.of(text, layout.separator())) {
        content.endRow();
        line = layout.headerLine() + record.line();
        if (!record.isBlank() && !(names.size() > 1 && record.texts().equals(names))) {
          if (held != null) {
            action.accept(held, false);
          }
          held = record;
        }
      }
      if (held != null) {
        action.accept(held, true);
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

  private Parsed parse(Cells record, boolean isLast) {
    if (isLast && record.isTotal()) {
      throw new BadRow(
          "this last row looks like a spreadsheet's total. Remove it, or put its first cell in double quotes");
    }
    return table.parse(cells(record));
  }

  private List<@Nullable Object> cells(Cells record) {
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
                  || (record.quoted().get(i)
                      && !layout.quotesAll()
                      && columns.get(i).field() == null));
      cells.add(
          isValue ? CsvText.unguard(layout.crlf() ? text.replace("\r\n", "\n") : text) : null);
    }
    return cells;
  }

  /** Reads the whole file once more, for what its unmistakable cells say about the others. */
  private Set<Convention> survey() {
    Set<Convention> shown = EnumSet.noneOf(Convention.class);
    forEachRecord(
        (record, isLast) -> {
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

  private static List<String> firstLines(String head) {
    return head.lines().limit(MAX_LINES_ABOVE_HEADER + 1).toList();
  }

  private static Stream<Character> separators(ReadOptions options) {
    return options.separator() == null
        ? Lists.charactersOf(SEPARATORS).stream()
        : Stream.of(options.separator());
  }

  private static List<String> names(String line, char separator) {
    return Lists.transform(CsvRecords.ofLine(line, separator).texts(), CsvText::unguard);
  }
}
