package io.dorisgraph.internal.value;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of strings, longs, doubles, booleans and nulls as JSON, from which they come back exactly.
 */
public final class JsonRows {
  private static final JsonMapper JSON = new JsonMapper();

  private JsonRows() {}

  /** A double is its text within an array, since JSON has no NaN. */
  public static <R, C> String write(
      List<R> rows, List<C> columns, BiFunction<R, C, @Nullable Object> cell) {
    ArrayNode all = JSON.createArrayNode();
    for (R row : rows) {
      ArrayNode cells = all.addArray();
      for (C column : columns) {
        Object value = cell.apply(row, column);
        cells.addPOJO(value instanceof Double ? List.of(value.toString()) : value);
      }
    }
    return all.toString();
  }

  /** Throws unless the text has rows of that width. */
  public static List<List<@Nullable Object>> read(String text, int width) {
    try {
      return Stream.of(JSON.readValue(text, JsonNode[][].class))
          .map(
              cells -> {
                checkState(cells.length == width, "a row has %s cells", cells.length);
                return Stream.of(cells).<@Nullable Object>map(JsonRows::value).toList();
              })
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object value(JsonNode cell) {
    return switch (cell.getNodeType()) {
      case ARRAY -> Double.valueOf(cell.path(0).asText());
      case NUMBER -> cell.longValue();
      case BOOLEAN -> cell.booleanValue();
      default -> cell.textValue();
    };
  }
}
