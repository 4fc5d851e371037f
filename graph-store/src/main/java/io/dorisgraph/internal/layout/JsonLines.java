package io.dorisgraph.internal.layout;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a batch as JSON lines, in which both engines take large batches. */
public final class JsonLines {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("\n");

  private JsonLines() {}

  /**
   * Writes the rows, closes the stream, and returns the most characters of text that a line holds.
   *
   * @param withNulls whether to spell nulls out, for a reader that would put a default in their
   *     place
   */
  public static long write(
      List<String> names, List<List<@Nullable Object>> rows, boolean withNulls, OutputStream out)
      throws IOException {
    List<SerializedString> fields = names.stream().map(SerializedString::new).toList();
    long longest = 0;
    try (JsonGenerator json = JSON.createGenerator(out)) {
      for (List<@Nullable Object> row : rows) {
        long characters = 0;
        json.writeStartObject();
        for (int i = 0; i < fields.size(); i++) {
          Object value = row.get(i);
          if (value != null || withNulls) {
            json.writeFieldName(fields.get(i));
            characters += write(json, value);
          }
        }
        json.writeEndObject();
        longest = Math.max(longest, characters);
      }
    }
    return longest;
  }

  private static int write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      json.writeString(text);
      return text.length();
    } else if (value instanceof List<?> texts) {
      json.writeArray(texts.toArray(String[]::new), 0, texts.size());
      return texts.toString().length();
    } else if (value instanceof RawValue raw) {
      json.writeRawValue((String) raw.rawValue());
    } else if (value instanceof Long number) {
      json.writeNumber(number);
    } else {
      json.writeNull();
    }
    return 0;
  }
}
