package io.dorisgraph.internal.export;

import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.SetMultimap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.value.FileProperties;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import io.dorisgraph.internal.value.Values;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what a format could not hold as it was, so that the user is told. */
final class ExportWarnings {
  private static final int MAX_KEYS = 1_000;

  private final SetMultimap<String, String> keysByLoss =
      MultimapBuilder.linkedHashKeys().treeSetValues().build();

  /** Takes what has happened, such as "uuid values became text". */
  void note(String key, String loss) {
    if (keysByLoss.get(loss).size() < MAX_KEYS) {
      keysByLoss.put(loss, key);
    }
  }

  /** The values alone, for a format that has no properties on properties. */
  List<@Nullable Object> bare(String key, List<StoredProperty> properties) {
    if (properties.stream().anyMatch(property -> !property.meta().isEmpty())) {
      note(key, "meta-properties were left out");
    }
    return properties.stream().map(StoredProperty::value).toList();
  }

  /** A value as text, for a format that lacks its type. Null has none. */
  @Nullable String asText(String key, @Nullable Object value) {
    if (value == null) {
      note(key, "nulls were left out");
      return null;
    }
    note(key, Values.kindOf(value).tag() + " values became text");
    return value instanceof Collection || value instanceof Map
        ? FileProperties.plain(List.of(StoredProperty.of(value))).toString()
        : text(value);
  }

  /** A scalar as other programs expect it. Some take no date-time that lacks its seconds. */
  static String text(Object scalar) {
    return scalar instanceof OffsetDateTime time
        ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)
        : Values.text(scalar);
  }

  static DorisGraphException refusal(ElementRow row, String problem) {
    return new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT,
        "the %s %s %s; nothing was exported, so use --format jsonl"
            .formatted(row.entity().noun(), Texts.quote(row.id()), problem));
  }

  List<String> sentences() {
    return keysByLoss.keySet().stream()
        .map(loss -> "Under " + Texts.quote(List.copyOf(keysByLoss.get(loss))) + ", " + loss + ".")
        .toList();
  }
}
