package io.dorisgraph.internal.input;

import static io.dorisgraph.internal.input.GraphSonValues.expect;
import static io.dorisgraph.internal.input.GraphSonValues.forEachField;
import static io.dorisgraph.internal.input.GraphSonValues.start;
import static io.dorisgraph.internal.input.GraphSonValues.value;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.shaded.jackson.core.JsonFactory;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.apache.tinkerpop.shaded.jackson.databind.util.TokenBuffer;
import org.jspecify.annotations.Nullable;

/**
 * GraphSON's adjacency list: each vertex with its edges. TinkerPop's reader holds the whole graph,
 * and this one a single edge, however many a vertex has.
 */
record GraphSonFile(Path path) implements InputFile {
  private static final JsonFactory JSON = new JsonFactory();
  private static final ImmutableList<String> SIDES = ImmutableList.of("outE", "inE");
  private static final Pattern VERTEX_PROPERTIES =
      Pattern.compile("(?s)\\{[^\\[{]*\\[\\s*\\{\\s*\"(id|value)\".*");

  /** Takes the names in a file's first object, each with the start of its value. */
  static boolean isOne(Map<String, String> fields) {
    return fields.keySet().equals(Set.of("vertices"))
        || fields.containsKey("@class")
        || (fields.containsKey("id")
            && (fields.containsKey("outE")
                || fields.containsKey("inE")
                || fields.getOrDefault("id", "").contains("\"@type\"")
                || VERTEX_PROPERTIES.matcher(fields.getOrDefault("properties", "")).matches()));
  }

  @Override
  public String format() {
    return "GraphSON";
  }

  /** Each edge is listed at both its ends, unless the file was written for one direction. */
  @Override
  public void read(Consumer<RawRecord> action, LongConsumer progress) {
    Pass first = new Pass(true, action);
    run(first, progress);
    if (!first.hasOutEdges && first.hasInEdges) {
      run(new Pass(false, action), count -> {});
    }
  }

  private void run(Pass pass, LongConsumer progress) {
    try (Content content = Content.open(path, progress);
        JsonParser json = JSON.createParser(content.bytes())) {
      try {
        while (json.nextToken() != null) {
          pass.vertices(json, content);
        }
      } catch (IOException e) {
        String place = path + ", line " + json.currentLocation().getLineNr();
        throw e.getCause() instanceof DorisGraphException
            ? Content.unreadable(place, e)
            : Content.invalid(place, "this is not GraphSON (" + gist(e) + ")", e);
      }
    } catch (IOException e) {
      throw Content.unreadable(path, e);
    }
  }

  private static String gist(IOException failure) {
    return failure instanceof JsonProcessingException json
        ? Content.gist(json.getOriginalMessage())
        : Content.gist(failure);
  }

  /** One reading: of the vertices and the edges that leave them, or of the edges that enter. */
  private static final class Pass {
    private final boolean outward;
    private final Consumer<RawRecord> action;
    private boolean hasOutEdges;
    private boolean hasInEdges;

    Pass(boolean outward, Consumer<RawRecord> action) {
      this.outward = outward;
      this.action = action;
    }

    void vertices(JsonParser json, Content content) throws IOException {
      if (json.currentToken() != JsonToken.START_ARRAY) {
        vertex(json, content);
        return;
      }
      while (json.nextToken() != JsonToken.END_ARRAY) {
        vertex(json, content);
      }
    }

    private void vertex(JsonParser json, Content content) throws IOException {
      long line = json.currentTokenLocation().getLineNr();
      Map<String, TokenBuffer> fields = new LinkedHashMap<>();
      forEachField(
          json,
          name -> {
            if (name.equals("@class")) {
              throw new IOException("version 1 with embedded types is not read; write version 3");
            } else if (name.equals("vertices")) {
              vertices(json, content);
            } else if (SIDES.contains(name) && fields.containsKey("id")) {
              edges(json, content, name, requireNonNull(fields.get("id")), line);
            } else {
              fields.put(name, TokenBuffer.asCopyOfValue(json));
            }
          });
      content.endRow();
      // Edges that come before their vertex's id have had to wait for it.
      for (String side : SIDES) {
        TokenBuffer waiting = fields.remove(side);
        if (waiting != null && fields.containsKey("id")) {
          edges(start(waiting), content, side, requireNonNull(fields.get("id")), line);
        } else if (waiting != null) {
          throw new IOException("a vertex has edges, but no id");
        }
      }
      if (outward && !fields.isEmpty()) {
        emit(line, fields, () -> vertexOf(fields));
      }
    }

    private void edges(
        JsonParser json, Content content, String side, TokenBuffer vertexId, long line)
        throws IOException {
      boolean leave = side.equals("outE");
      forEachField(
          json,
          label -> {
            expect(json, JsonToken.START_ARRAY);
            while (json.nextToken() != JsonToken.END_ARRAY) {
              hasOutEdges |= leave;
              hasInEdges |= !leave;
              if (leave == outward) {
                Map<String, TokenBuffer> fields = new LinkedHashMap<>();
                fields.put(leave ? "outV" : "inV", vertexId);
                forEachField(json, name -> fields.put(name, TokenBuffer.asCopyOfValue(json)));
                emit(line, fields, () -> edgeOf(label, fields));
              } else {
                json.skipChildren();
              }
              content.endRow();
            }
          });
    }

    private void emit(
        long line, Map<String, TokenBuffer> fields, IOSupplier<ParsedElement> parser) {
      action.accept(
          RawRecord.atLine(
              line,
              () -> text(fields),
              () -> {
                try {
                  return parser.get();
                } catch (IOException e) {
                  throw new BadRow("this is not GraphSON (" + gist(e) + ")");
                }
              }));
    }
  }

  private static ParsedElement vertexOf(Map<String, TokenBuffer> fields) throws IOException {
    checkKnown(fields, Set.of("id", "label", "type", "properties"));
    String id = ParsedElement.id(get(fields, "id"), "id");
    Map<String, List<StoredProperty>> properties = new LinkedHashMap<>();
    TokenBuffer all = fields.get("properties");
    if (all != null) {
      JsonParser json = start(all);
      forEachField(
          json,
          key -> {
            expect(json, JsonToken.START_ARRAY);
            while (json.nextToken() != JsonToken.END_ARRAY) {
              List<StoredProperty> values =
                  properties.computeIfAbsent(key, any -> new ArrayList<>());
              values.add(vertexProperty(json, Ids.ofProperty(id, key), values.isEmpty()));
            }
          });
    }
    Object label = get(fields, "label");
    return new ParsedElement(
        id,
        label == null ? Vertex.DEFAULT_LABEL : label.toString(),
        label != null,
        null,
        properties);
  }

  /** Other graphs number their properties. Only an id that is text was chosen, and is kept. */
  private static StoredProperty vertexProperty(JsonParser json, String impliedId, boolean isFirst)
      throws IOException {
    Map<String, @Nullable Object> fields = new HashMap<>();
    Map<String, @Nullable Object> meta = new LinkedHashMap<>();
    forEachField(
        json,
        name -> {
          if (name.equals("properties")) {
            meta.putAll(GraphSonValues.properties(json));
          } else {
            fields.put(name, value(json));
          }
        });
    if (!fields.containsKey("value")) {
      throw new IOException("a vertex's property has no value");
    }
    String id = isFirst ? null : Ids.generate();
    if (fields.get("id") instanceof String given) {
      id = given.equals(impliedId) ? null : given;
    }
    return new StoredProperty(fields.get("value"), id, meta);
  }

  private static ParsedElement edgeOf(String label, Map<String, TokenBuffer> fields)
      throws IOException {
    checkKnown(fields, Set.of("id", "outV", "inV", "properties"));
    Object id = get(fields, "id");
    Map<String, List<StoredProperty>> properties = new LinkedHashMap<>();
    TokenBuffer all = fields.get("properties");
    if (all != null) {
      GraphSonValues.properties(start(all))
          .forEach((key, value) -> properties.put(key, List.of(StoredProperty.of(value))));
    }
    return new ParsedElement(
        id == null ? null : ParsedElement.id(id, "id"),
        label,
        true,
        new ParsedElement.Ends(
            ParsedElement.id(get(fields, "outV"), "outV"),
            ParsedElement.id(get(fields, "inV"), "inV")),
        properties);
  }

  private static void checkKnown(Map<String, TokenBuffer> fields, Set<String> known)
      throws IOException {
    for (String name : fields.keySet()) {
      if (!known.contains(name)) {
        throw new IOException("it has no field " + Texts.quote(name));
      }
    }
  }

  private static @Nullable Object get(Map<String, TokenBuffer> fields, String name)
      throws IOException {
    TokenBuffer tokens = fields.get(name);
    return tokens == null ? null : value(start(tokens));
  }

  private static String text(Map<String, TokenBuffer> fields) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      json.writeStartObject();
      for (Map.Entry<String, TokenBuffer> field : fields.entrySet()) {
        json.writeFieldName(field.getKey());
        field.getValue().serialize(json);
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
