package io.dorisgraph.internal.input;

import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONTokens;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.apache.tinkerpop.shaded.jackson.databind.util.TokenBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the values of any version of GraphSON. TinkerPop's mapper reads those that name a type. */
final class GraphSonValues {
  private static final ObjectMapper TYPED =
      GraphSONMapper.build()
          .version(GraphSONVersion.V3_0)
          .addDefaultXModule(true)
          .create()
          .createMapper();

  /** Reads the value of a field, on whose first token the parser is. */
  interface FieldReader {
    void read(String name) throws IOException;
  }

  private GraphSonValues() {}

  /** Goes through the object at which the parser is. */
  static void forEachField(JsonParser json, FieldReader reader) throws IOException {
    expect(json, JsonToken.START_OBJECT);
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      json.nextToken();
      reader.read(name);
    }
  }

  static void expect(JsonParser json, JsonToken token) throws IOException {
    if (json.currentToken() != token) {
      throw new IOException(
          "expected "
              + token.asString()
              + " in the place of "
              + Texts.quote(String.valueOf(json.getText())));
    }
  }

  /** An object whose names are keys of properties, and so may be any at all. */
  static Map<String, @Nullable Object> properties(JsonParser json) throws IOException {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    forEachField(json, key -> values.put(key, value(json)));
    return values;
  }

  static @Nullable Object value(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> object(json);
      case START_ARRAY -> list(json);
      case VALUE_NUMBER_INT -> json.getNumberValue();
      case VALUE_NUMBER_FLOAT -> json.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
      case VALUE_NULL -> null;
      default -> json.getText();
    };
  }

  private static List<@Nullable Object> list(JsonParser json) throws IOException {
    List<@Nullable Object> members = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      members.add(value(json));
    }
    return members;
  }

  private static @Nullable Object object(JsonParser json) throws IOException {
    TokenBuffer whole = TokenBuffer.asCopyOfValue(json);
    JsonParser ahead = start(whole);
    Map<String, String> starts = new HashMap<>();
    forEachField(
        ahead,
        name -> {
          starts.put(name, ahead.getText());
          ahead.skipChildren();
        });
    if (!starts.keySet().equals(Set.of(GraphSONTokens.VALUETYPE, GraphSONTokens.VALUEPROP))) {
      return properties(start(whole));
    }
    try {
      return TYPED.readValue(whole.asParser(TYPED), Object.class);
    } catch (IOException | RuntimeException e) {
      throw new IOException(
          "a value cannot be read as "
              + Texts.quote(starts.getOrDefault(GraphSONTokens.VALUETYPE, "")),
          e);
    }
  }

  /** A parser that is on the first of the tokens. */
  static JsonParser start(TokenBuffer tokens) throws IOException {
    JsonParser json = tokens.asParser();
    json.nextToken();
    return json;
  }
}
