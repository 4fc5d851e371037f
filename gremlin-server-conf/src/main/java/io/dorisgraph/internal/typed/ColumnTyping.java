package io.dorisgraph.internal.typed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.columnar.ColumnarType;
import io.dorisgraph.internal.columnar.OutputColumn;
import io.dorisgraph.internal.display.PlainResults;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.Values;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the narrowest type that holds each value of a column exactly. Where none does, it is text.
 */
final class ColumnTyping {
  private static final Range<Instant> TIMESTAMPS =
      Range.closedOpen(
          Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("+10000-01-01T00:00:00Z"));
  private static final long MAX_EXACT_DOUBLE = 1L << 53;
  private static final ImmutableSet<ColumnarType> WHOLE =
      Sets.immutableEnumSet(ColumnarType.INTEGER, ColumnarType.BIGINT);
  private static final ImmutableSet<ColumnarType> NUMBERS =
      Sets.immutableEnumSet(
          ColumnarType.INTEGER, ColumnarType.BIGINT, ColumnarType.FLOAT, ColumnarType.DOUBLE);

  private final Set<ColumnarType> types = EnumSet.noneOf(ColumnarType.class);
  private boolean hasLists;
  private boolean fitsDouble = true;

  /** Notes a value, and gives it as a text or an array of texts. */
  JsonNode cell(@Nullable Object value) {
    if (value instanceof Iterable<?> members) {
      hasLists = true;
      ArrayNode texts = JsonNodeFactory.instance.arrayNode();
      members.forEach(member -> texts.add(member(member)));
      return texts;
    }
    return member(value);
  }

  /** In a column of lists a lone value is a list of one, as a multi-property with one value is. */
  JsonNode fitted(JsonNode cell) {
    return hasLists && cell.isTextual() ? JsonNodeFactory.instance.arrayNode().add(cell) : cell;
  }

  /** Notes a value of which only the type matters. */
  void note(ColumnarType type) {
    types.add(type);
  }

  void noteList() {
    hasLists = true;
  }

  /** Notes a member of a list, and gives it as a text. */
  JsonNode member(@Nullable Object value) {
    String text = text(value);
    return text == null
        ? JsonNodeFactory.instance.nullNode()
        : JsonNodeFactory.instance.textNode(text);
  }

  void noteLong(long number) {
    types.add(ColumnarType.BIGINT);
    fitsDouble &= number >= -MAX_EXACT_DOUBLE && number <= MAX_EXACT_DOUBLE;
  }

  OutputColumn column(String name) {
    ColumnarType type = ColumnarType.VARCHAR;
    if (types.size() == 1 && !(hasLists && types.contains(ColumnarType.BLOB))) {
      type = types.iterator().next();
    } else if (types.equals(WHOLE)) {
      type = ColumnarType.BIGINT;
    } else if (!types.isEmpty() && NUMBERS.containsAll(types) && fitsDouble) {
      type = ColumnarType.DOUBLE;
    }
    return new OutputColumn(name, type, hasLists);
  }

  private @Nullable String text(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    Instant time = Values.instantOf(value);
    if (time != null
        && time.equals(time.truncatedTo(ChronoUnit.MICROS))
        && TIMESTAMPS.contains(time)) {
      types.add(ColumnarType.TIMESTAMPTZ);
      return time.toString();
    }
    types.add(type(value));
    if (value instanceof Long number) {
      noteLong(number);
    }
    return value instanceof String || value instanceof Number
        ? value.toString()
        : PlainResults.text(PlainResults.of(value));
  }

  private static ColumnarType type(Object value) {
    return switch (Values.isSupported(value) ? Values.kindOf(value) : Kind.STRING) {
      case BOOLEAN -> ColumnarType.BOOLEAN;
      case BYTE, SHORT, INTEGER -> ColumnarType.INTEGER;
      case LONG -> ColumnarType.BIGINT;
      case FLOAT, SPECIAL_FLOAT -> ColumnarType.FLOAT;
      case DOUBLE, SPECIAL_DOUBLE -> ColumnarType.DOUBLE;
      case BYTES, BYTE_BUFFER -> ColumnarType.BLOB;
      default -> ColumnarType.VARCHAR;
    };
  }
}
