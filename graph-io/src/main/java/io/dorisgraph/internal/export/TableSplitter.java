package io.dorisgraph.internal.export;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lays the vertices, or the edges, out as tables whose columns each have one type. A row goes to
 * the first table that it fits, so there is one table unless a key holds values of several types. A
 * table's columns are known only at the end, so its rows wait on disk.
 *
 * @param <T> the type of a column
 */
final class TableSplitter<T> implements Closeable {
  private static final int MAX_COLUMNS = 1_000;
  private static final int MAX_SHEETS = 500;
  private static final JsonMapper JSON =
      JsonMapper.builder().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE).build();

  /** A property as a column holds it: as text, or as a list of texts. */
  record Cell<T>(String key, T type, Object text) {}

  /** Where a key is in a table, counted after the leading columns, and with what type. */
  record Slot<T>(int index, T type) {}

  /**
   * One table.
   *
   * @param name that of its file, without an ending
   * @param rows has a JSON object for each, of its cells by their index
   */
  record Sheet<T>(String name, Map<String, Slot<T>> slots, Path rows, JsonGenerator spool) {}

  private final Entity entity;
  private final Destination destination;
  private final List<Sheet<T>> splitter = new ArrayList<>();

  /** There is a table even if there is no row. */
  TableSplitter(Entity entity, Destination destination) throws IOException {
    this.entity = entity;
    this.destination = destination;
    addSheet();
  }

  /** Takes the cells of the columns that every table begins with, and then the properties. */
  void add(ElementRow row, List<@Nullable String> leading, List<Cell<T>> cells) throws IOException {
    Sheet<T> sheet = splitter.stream().filter(each -> fits(each, cells)).findFirst().orElse(null);
    if (sheet == null && splitter.size() == MAX_SHEETS) {
      throw ExportWarnings.refusal(
          row, "fits none of " + MAX_SHEETS + " tables, as its keys hold so many types");
    }
    sheet = sheet == null ? addSheet() : sheet;
    Map<String, Slot<T>> slots = sheet.slots();
    JsonGenerator json = sheet.spool();
    json.writeStartObject();
    for (int i = 0; i < leading.size(); i++) {
      json.writeStringField(Integer.toString(i), leading.get(i));
    }
    for (Cell<T> cell : cells) {
      Slot<T> slot =
          slots.computeIfAbsent(cell.key(), key -> new Slot<>(slots.size(), cell.type()));
      json.writeObjectField(Integer.toString(leading.size() + slot.index()), cell.text());
    }
    json.writeEndObject();
    json.writeRaw('\n');
  }

  List<Sheet<T>> finish() throws IOException {
    close();
    return splitter;
  }

  @Override
  public void close() throws IOException {
    for (Sheet<T> sheet : splitter) {
      sheet.spool().close();
    }
  }

  private static <T> boolean fits(Sheet<T> sheet, List<Cell<T>> cells) {
    int missing = 0;
    for (Cell<T> cell : cells) {
      Slot<T> slot = sheet.slots().get(cell.key());
      if (slot != null && !slot.type().equals(cell.type())) {
        return false;
      }
      missing += slot == null ? 1 : 0;
    }
    return missing == 0
        || sheet.slots().size() + missing <= Math.max(MAX_COLUMNS, 2 * cells.size());
  }

  @CanIgnoreReturnValue
  private Sheet<T> addSheet() throws IOException {
    String name =
        (entity == Entity.VERTEX ? "vertices" : "edges")
            + (splitter.isEmpty() ? "" : "-" + (splitter.size() + 1));
    Path rows = destination.newSpool();
    JsonGenerator spool =
        JSON.createGenerator(Files.newOutputStream(rows)).setRootValueSeparator(null);
    Sheet<T> sheet = new Sheet<>(name, new LinkedHashMap<>(), rows, spool);
    splitter.add(sheet);
    return sheet;
  }
}
