package io.dorisgraph.internal.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Properties as files hold them, in the manner of the tables: plain JSON that any program reads,
 * and an exact entry beside it wherever that would lose something.
 */
public final class FileProperties {
  /** Names the field of a row that has its exact entries, by key. */
  public static final String EXACT = "~exact";

  private FileProperties() {}

  /**
   * Adds an element's properties to a row, under the names that the function gives for its keys.
   */
  public static ObjectNode addTo(
      ObjectNode row, Attributes attributes, UnaryOperator<String> names) {
    ObjectNode exact = row.objectNode();
    attributes
        .asMap()
        .forEach(
            (key, values) -> {
              row.set(names.apply(key), plain(values));
              if (!staysPlain(values)) {
                exact.set(key, exact(values));
              }
            });
    return exact.isEmpty() ? row : row.set(EXACT, exact);
  }

  /** The properties of one key. Several are an array. */
  public static JsonNode plain(List<StoredProperty> values) {
    return json(StoredProperty.asOneValue(values));
  }

  /** Whether {@link #plain} loses nothing. A null there is taken for no property. */
  public static boolean staysPlain(List<StoredProperty> values) {
    Object value = values.get(0).value();
    return StoredProperty.isBare(values) && value != null && keeps(value);
  }

  public static JsonNode exact(List<StoredProperty> values) {
    return DocumentCodec.exactOf(values);
  }

  /** Reads an entry, or gives nothing if it is none. */
  public static Optional<List<StoredProperty>> readExact(JsonNode entry) {
    try {
      return Optional.of(DocumentCodec.readProperties(entry)).filter(values -> !values.isEmpty());
    } catch (RuntimeException e) {
      // The codec trusts its input, as only DorisGraph writes the exact column.
      return Optional.empty();
    }
  }

  /** Whether the value beside an entry is still the one that was written with it. */
  public static boolean agrees(List<StoredProperty> exact, @Nullable Object plain) {
    return ExternalEditCheck.holds(plain(exact), json(plain));
  }

  public static @Nullable Object readPlain(JsonNode json) {
    return json.isBigInteger() ? json.bigIntegerValue() : PlainJson.read(json);
  }

  private static JsonNode json(@Nullable Object value) {
    return PlainJson.write(value, UnaryOperator.identity());
  }

  private static boolean keeps(@Nullable Object value) {
    if (value instanceof List<?> members) {
      return members.stream().allMatch(FileProperties::keeps);
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .allMatch(entry -> entry.getKey() instanceof String && keeps(entry.getValue()));
    }
    return PlainJson.keeps(value);
  }
}
