package io.dorisgraph.internal.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.value.Portable;
import io.dorisgraph.internal.value.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** JSON objects, each a row with columns of its own: one to a line, or else laid out in any way. */
final class JsonFile implements Source {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();
  private static final int MAX_SHAPES = 1_000;

  private final Path path;
  private final ReadOptions options;
  private final ColumnFlags flags;

  /** Only then can the lines after a broken one be read. */
  private final boolean isByLines;

  private final Map<List<String>, Table> tables = new HashMap<>();

  JsonFile(Path path, String head, ReadOptions options, ColumnFlags flags) {
    this.path = path;
    this.options = options;
    this.flags = flags;
    String first = head.strip().lines().findFirst().orElse("").strip();
    this.isByLines = first.startsWith("{") && first.endsWith("}");
  }

  /**
   * The names in the first object, as far as the head has them, each with the start of its value.
   */
  static Map<String, String> firstFields(String head) {
    Map<String, String> fields = new LinkedHashMap<>();
    try (JsonParser json = JSON.createParser(head)) {
      if (json.nextToken() == JsonToken.START_ARRAY) {
        json.nextToken();
      }
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        json.nextToken();
        int start = (int) json.currentTokenLocation().getCharOffset();
        fields.put(name, head.substring(start, Math.min(head.length(), start + 1_000)));
        json.skipChildren();
      }
    } catch (IOException e) {
      // The head has ended, or the reading will say what is wrong.
    }
    return fields;
  }

  /** Whether an object with these names is a node or a relationship as Neo4j's APOC exports it. */
  static boolean isNeo4js(Map<String, String> fields) {
    return fields.containsKey("id")
        && fields.getOrDefault("type", "").matches("(?s)\"(node|relationship)\".*");
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String format() {
    return "JSON Lines";
  }

  @Override
  public void read(Consumer<Entry> action, LongConsumer progress) {
    long line = 0;
    try (Content content = Content.open(path, progress)) {
      BufferedReader text = content.text(options.encoding());
      if (!isByLines) {
        readAsOne(content, text, action);
        return;
      }
      for (String next = text.readLine(); next != null; next = text.readLine()) {
        content.endRow();
        line++;
        String written = next;
        if (!written.isBlank()) {
          action.accept(Entry.atLine(line, () -> written, () -> parse(written)));
        }
      }
    } catch (JsonProcessingException e) {
      throw Content.invalid(
          e.getLocation() == null ? path : path + ", line " + e.getLocation().getLineNr(),
          notJson(e),
          e);
    } catch (IOException e) {
      throw Content.unreadable(line == 0 ? path : path + ", after line " + line, e);
    }
  }

  private void readAsOne(Content content, BufferedReader text, Consumer<Entry> action)
      throws IOException {
    JsonParser json = JSON.createParser(text);
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
        long line = json.currentTokenLocation().getLineNr();
        JsonNode row = JSON.readTree(json);
        content.endRow();
        action.accept(Entry.atLine(line, row::toString, () -> parse(row)));
      }
    }
  }

  private Parsed parse(String line) {
    if (!Texts.isWellFormed(line)) {
      throw BadRow.notText(null);
    }
    try {
      return parse(
          JSON.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(line));
    } catch (JsonProcessingException e) {
      throw new BadRow(notJson(e));
    }
  }

  private Parsed parse(JsonNode row) {
    if (!row.isObject()) {
      throw new BadRow("a vertex or an edge must be a JSON object");
    }
    List<String> names = new ArrayList<>();
    List<@Nullable Object> cells = new ArrayList<>();
    flat(row)
        .forEachEntry(
            (name, value) -> {
              if (name.isEmpty()) {
                throw new BadRow("a property's name is empty");
              } else if (!value.isNull()) {
                names.add(name);
                cells.add(Portable.readPlain(value));
              }
            });
    if (tables.size() > MAX_SHAPES) {
      tables.clear();
    }
    return tables.computeIfAbsent(names, this::table).parse(cells);
  }

  private Table table(List<String> names) {
    return new Table(
        Header.parse(names, ColumnSyntax.JSON, flags, FileName.of(path).label()),
        new Spelling(options.conventions(), Set::of),
        options.arraySeparator(),
        false);
  }

  /** APOC nests what the others lay side by side. */
  private static JsonNode flat(JsonNode row) {
    String type = row.path("type").asText();
    boolean isNode = type.equals("node");
    if (!(isNode || type.equals("relationship"))
        || !Set.of("type", "id", "label", "labels", "properties", "start", "end")
            .containsAll(Lists.newArrayList(row.fieldNames()))) {
      return row;
    }
    ObjectNode flat = JSON.createObjectNode();
    row.path("properties").forEachEntry(flat::set);
    flat.set("~id", row.get("id"));
    flat.set(
        "~label",
        isNode ? row.has("labels") ? row.get("labels") : flat.arrayNode() : row.get("label"));
    if (!isNode) {
      flat.set("~from", row.path("start").get("id"));
      flat.set("~to", row.path("end").get("id"));
    }
    return flat;
  }

  private static String notJson(JsonProcessingException failure) {
    return "this is not valid JSON (" + Content.gist(failure.getOriginalMessage()) + ")";
  }
}
