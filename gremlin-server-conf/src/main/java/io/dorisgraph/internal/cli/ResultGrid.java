package io.dorisgraph.internal.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.dorisgraph.internal.display.PlainResults;
import io.dorisgraph.internal.input.CsvText;
import io.dorisgraph.internal.spool.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Results as rows and columns: a column for each key of their maps. The columns are known only
 * after the last result, so the rows wait in a spool that moves to disk as it grows.
 */
final class ResultGrid implements AutoCloseable {

  private static final int MAX_HEAP_BYTES = 4 << 20;
  private static final JsonMapper JSON = new JsonMapper();

  private final boolean csv;
  private final Spool spool = new Spool(MAX_HEAP_BYTES);

  /** The place of each key among the columns. Its name depends on all the other keys. */
  private final Map<@Nullable Object, Integer> places = new LinkedHashMap<>();

  private final List<Table.Column> widths = new ArrayList<>();
  private boolean hasKeys;
  private long size;

  /** Makes a grid to print as CSV, or else as a table. */
  ResultGrid(boolean csv) {
    this.csv = csv;
    Shutdown.cleanUp(this::close);
  }

  void add(@Nullable Object result) throws IOException {
    hasKeys |= PlainResults.hasKeys(result);
    ObjectNode row = JSON.createObjectNode();
    for (Map.Entry<?, ?> field : PlainResults.fields(result).entrySet()) {
      JsonNode cell = PlainResults.of(field.getValue());
      String text = PlainResults.text(cell);
      String shown = cell.isNumber() ? text : harmless(text);
      int place = places.computeIfAbsent(field.getKey(), unused -> places.size());
      if (place == widths.size()) {
        widths.add(new Table.Column("", 0, 0));
      }
      if (!csv) {
        widths.set(place, widths.get(place).holding(shown, cell.isNumber()));
      }
      row.put(String.valueOf(place), shown);
    }
    spool.write(JSON.writeValueAsBytes(row));
    size++;
  }

  /** In a table, plain values are listed one to a line, whole and with no header. */
  void print(PrintWriter out) throws IOException {
    List<Table.Column> columns = columns();
    if (csv) {
      CsvWriter records = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
      if (!columns.isEmpty()) {
        records.writeRecord(columns.stream().map(Table.Column::name).toList());
      }
      forEachRow(records::writeRecord);
      records.flush();
    } else if (hasKeys) {
      Table table = new Table(out, columns, size);
      forEachRow(table::print);
      table.end();
    } else {
      forEachRow(cells -> out.print(cells.get(0).stripTrailing() + "\n"));
    }
    out.flush();
  }

  @Override
  public void close() {
    try {
      spool.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Table.Column> columns() {
    return PlainResults.named(places).entrySet().stream()
        .map(each -> widths.get(each.getValue()).named(harmless(each.getKey())))
        .toList();
  }

  /** Ctrl-C stops the printing, but is no failure: the commit has been made. */
  private void forEachRow(Consumer<List<String>> action) throws IOException {
    try (InputStream bytes = spool.read();
        MappingIterator<JsonNode> rows = JSON.readerFor(JsonNode.class).readValues(bytes)) {
      while (rows.hasNext() && !Shutdown.hasBegun()) {
        JsonNode row = rows.next();
        action.accept(
            places.values().stream().map(place -> row.path(place.toString()).asText()).toList());
      }
    }
  }

  /** Stored text must not run as a spreadsheet's formula, or move a terminal's cursor. */
  private String harmless(String text) {
    if (csv) {
      return CsvText.guard(text);
    }
    return text.chars()
        .mapToObj(
            unit ->
                Character.isISOControl(unit)
                    ? "\\x%02x".formatted(unit)
                    : String.valueOf((char) unit))
        .collect(joining());
  }
}
