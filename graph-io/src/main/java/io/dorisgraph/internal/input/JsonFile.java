package io.dorisgraph.internal.input;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.FileProperties;
import io.dorisgraph.internal.value.Texts;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** JSON objects, each a row with columns of its own: one to a line, or else laid out in any way. */
final class JsonFile implements InputFile {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          // The parser's own check would keep every name of an object that maps ids to rows.
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .build();
  private static final int MAX_SHAPES = 1_000;

  private final Path path;
  private final ReadOptions options;
  private final ColumnFlags flags;

  /** Only then can the lines after a broken one be read. */
  private final boolean isByLines;

  private final boolean isApocsWhole;

  /** As the first row shows it. */
  private final Holds holds;

  /**
   * Whether the first row has ids that a format or a flag names. Then no later one is guessed at.
   */
  private final boolean isStated;

  private final Map<List<String>, Table> tables = new HashMap<>();
  private final Map<List<String>, List<String>> endsByNames = new HashMap<>();

  /** The names of the ends in the latest row that had both, null or not. */
  private List<String> ends = List.of();

  JsonFile(Path path, String head, ReadOptions options, ColumnFlags flags) {
    this.path = path;
    this.options = options;
    this.flags = flags;
    String first = head.strip().lines().findFirst().orElse("").strip();
    Map<String, String> fields = firstFields(head);
    List<String> names = List.copyOf(fields.keySet());
    this.isApocsWhole = ApocJson.isWholeExport(fields) && first.startsWith("{");
    this.isByLines = first.startsWith("{") && first.endsWith("}") && !isApocsWhole;
    boolean isApocs = isApocsWhole || ApocJson.isElement(fields);
    this.isStated =
        isApocs || (Header.isOne(names, ColumnSyntax.JSON, flags) && !flags.findsEnds(names));
    if (isApocs) {
      this.holds = ApocJson.startsWithNodes(fields) ? Holds.VERTICES : Holds.EDGES;
    } else {
      Set<String> filled = Maps.filterValues(fields, value -> !value.startsWith("null")).keySet();
      this.holds =
          header(names)
              .or(() -> header(List.copyOf(filled)))
              .map(Header::holds)
              .orElse(Holds.VERTICES);
    }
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

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String format() {
    return "JSON Lines";
  }

  @Override
  public Holds holds() {
    return holds;
  }

  @Override
  public void read(Consumer<RawRecord> action, LongConsumer progress) {
    long line = 0;
    ends = List.of();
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
          action.accept(RawRecord.atLine(line, () -> written, () -> parse(written)));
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

  private void readAsOne(Content content, BufferedReader text, Consumer<RawRecord> action)
      throws IOException {
    JsonParser json = JSON.createParser(text);
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (isApocsWhole) {
        readParts(content, json, action);
      } else if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
        readRow(content, json, action);
      }
    }
  }

  /** Starts at the brace of an object that has APOC's nodes and rels. */
  private void readParts(Content content, JsonParser json, Consumer<RawRecord> action)
      throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      throw new JsonParseException(json, "something follows APOC's export");
    }
    for (String part = json.nextFieldName(); part != null; part = json.nextFieldName()) {
      if (!ApocJson.PARTS.contains(part) || !json.nextToken().isStructStart()) {
        throw new JsonParseException(json, "APOC's export has only the lists nodes and rels");
      }
      while (!json.nextValue().isStructEnd()) {
        readRow(content, json, action);
      }
    }
  }

  private void readRow(Content content, JsonParser json, Consumer<RawRecord> action)
      throws IOException {
    long line = json.currentTokenLocation().getLineNr();
    JsonNode row = JSON.readTree(json);
    content.endRow();
    action.accept(RawRecord.atLine(line, row::toString, () -> parse(row)));
  }

  private ParsedElement parse(String line) {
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

  private ParsedElement parse(JsonNode row) {
    if (!row.isObject()) {
      throw new BadRow("a vertex or an edge must be a JSON object");
    }
    List<String> names = new ArrayList<>();
    List<@Nullable Object> cells = new ArrayList<>();
    JsonNode flat = ApocJson.flat(row);
    flat.forEachEntry(
        (name, value) -> {
          if (name.isEmpty()) {
            throw new BadRow("a property's name is empty");
          } else if (!value.isNull()) {
            names.add(name);
            cells.add(FileProperties.readPlain(value));
          }
        });
    if (Math.max(tables.size(), endsByNames.size()) > MAX_SHAPES) {
      tables.clear();
      endsByNames.clear();
    }
    checkEnds(flat);
    return tables.computeIfAbsent(names, this::table).parse(cells);
  }

  /** Without its null or missing end, an edge would pass for a vertex. */
  private void checkEnds(JsonNode row) {
    List<String> own =
        endsByNames.computeIfAbsent(Lists.newArrayList(row.fieldNames()), this::endsAmong);
    ends = own.isEmpty() ? ends : own;
    if (!ends.isEmpty() && row.hasNonNull(ends.get(0)) != row.hasNonNull(ends.get(1))) {
      throw new BadRow(
          "an edge needs both %s and %s, and this row has only one"
              .formatted(Texts.quote(ends.get(0)), Texts.quote(ends.get(1))));
    }
  }

  private List<String> endsAmong(List<String> names) {
    return header(names).stream()
        .flatMap(header -> header.columns().stream())
        .filter(column -> column.field() == Field.SOURCE_ID || column.field() == Field.TARGET_ID)
        .map(Column::name)
        .toList();
  }

  private Optional<Header> header(List<String> names) {
    try {
      return Optional.of(table(names).header());
    } catch (BadRow e) {
      // If the fault is not in a name whose value is null, it is reported when the row is read.
      return Optional.empty();
    }
  }

  private Table table(List<String> names) {
    if (isStated && !Header.isOne(names, ColumnSyntax.JSON, flags)) {
      throw new BadRow("the id is missing");
    }
    return new Table(
        Header.parse(names, ColumnSyntax.JSON, flags, FileName.of(path).label()),
        new CellLocale(options.conventions(), Set::of),
        options.arraySeparator(),
        false);
  }

  private static String notJson(JsonProcessingException failure) {
    return "this is not valid JSON (" + Content.gist(failure.getOriginalMessage()) + ")";
  }
}
