package io.dorisgraph.internal.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as JSON that names their kind, such as {@code {"type":"long","value":"29"}}. */
final class ExactJson {
  private ExactJson() {}

  static ObjectNode write(@Nullable Object value) {
    Kind kind = Values.kindOf(value);
    ObjectNode entry = JsonNodeFactory.instance.objectNode().put(Document.TYPE, kind.tag());
    if (value instanceof List<?> list && PackedNumbers.write(list, entry)) {
      return entry;
    } else if (value instanceof Collection<?> collection) {
      ArrayNode members = entry.putArray(Document.VALUE);
      collection.forEach(member -> members.add(write(member)));
    } else if (value instanceof Map<?, ?> map) {
      ArrayNode pairs = entry.putArray(Document.VALUE);
      map.forEach((key, member) -> pairs.addArray().add(write(key)).add(write(member)));
    } else if (kind == Kind.DATE_TIME && value instanceof OffsetDateTime time) {
      entry.put(Document.VALUE, DateTimes.instantText(time));
      entry.put(Document.OFFSET, time.getOffset().getTotalSeconds());
    } else if (value != null) {
      entry.put(Document.VALUE, Values.text(value));
    }
    return entry;
  }

  static @Nullable Object read(JsonNode entry) {
    Kind kind = Kind.ofTag(entry.path(Document.TYPE).asText());
    JsonNode value = entry.path(Document.VALUE);
    return switch (kind) {
      case NULL -> null;
      case LIST -> PackedNumbers.read(entry).orElseGet(() -> members(value));
      case SET -> Collections.unmodifiableSet(new LinkedHashSet<>(members(value)));
      case MAP -> pairs(value);
      case DATE_TIME -> DateTimes.of(value.asText(), entry.path(Document.OFFSET).asInt());
      default -> kind.parse(value.asText());
    };
  }

  private static List<?> members(JsonNode array) {
    return array.valueStream().map(ExactJson::read).toList();
  }

  private static Map<?, ?> pairs(JsonNode array) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    array.forEach(pair -> map.put(read(pair.path(0)), read(pair.path(1))));
    return Collections.unmodifiableMap(map);
  }
}
