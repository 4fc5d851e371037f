package io.dorisgraph.internal.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.dorisgraph.internal.export.TableSplitter.Cell;
import io.dorisgraph.internal.export.TableSplitter.Sheet;
import io.dorisgraph.internal.input.ColumnSyntax;
import io.dorisgraph.internal.input.CsvText;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes tables of CSV that load back unchanged: for people, so that a spreadsheet can open them
 * safely, or for another database's loader, with each value as it is.
 */
final class CsvExport {
  private static final JsonMapper JSON = new JsonMapper();
  private static final CharMatcher OTHER_SEPARATORS = CharMatcher.anyOf(";\t|");

  /**
   * Quotes tell an empty string from no value, and keep padding.
   *
   * @param marksUnguarded whether to quote the second name, which tells a load that apostrophes are
   *     part of the values, and means nothing to other programs
   */
  private record Quotes(boolean marksUnguarded) implements QuoteStrategy {
    @Override
    public boolean quoteEmpty(int line, int column) {
      return true;
    }

    @Override
    public boolean quoteValue(int line, int column, String text) {
      return (marksUnguarded && line == 1 && column == 1)
          || OTHER_SEPARATORS.matchesAnyOf(text)
          || CsvText.meansTotal(text)
          || !CharMatcher.whitespace().trimFrom(text).equals(text);
    }
  }

  private final ExportFormat style;
  private final Destination destination;
  private final ExportWarnings warnings;

  /** Whether a text without a guard has been written that a load would take for guarded. */
  private boolean looksGuarded;

  CsvExport(ExportFormat style, Destination destination, ExportWarnings warnings) {
    this.style = style;
    this.destination = destination;
    this.warnings = warnings;
  }

  void write(Elements elements) throws IOException {
    CsvCells cells = new CsvCells(style, warnings, this::guard);
    for (Entity entity : Entity.values()) {
      try (TableSplitter<String> splitter = new TableSplitter<>(entity, destination)) {
        elements.forEach(
            entity,
            row -> {
              List<Cell<String>> properties = new ArrayList<>();
              row.attributes()
                  .asMap()
                  .forEach(
                      (key, values) -> cells.of(entity, key, values).ifPresent(properties::add));
              splitter.add(row, leading(row), properties);
            });
        for (Sheet<String> sheet : splitter.finish()) {
          write(sheet, leadingNames(entity));
        }
      }
    }
  }

  /** Neo4j's relationships have no ids, so it is told to ignore ours. */
  private List<String> leadingNames(Entity entity) {
    if (style == ExportFormat.NEO4J_CSV) {
      return entity == Entity.VERTEX
          ? List.of(":ID", ":LABEL")
          : List.of("~id:IGNORE", ":START_ID", ":END_ID", ":TYPE");
    }
    return entity == Entity.VERTEX
        ? List.of("~id", "~label")
        : List.of("~id", "~from", "~to", "~label");
  }

  private List<@Nullable String> leading(ElementRow row) {
    List<String> names =
        row instanceof EdgeRow edge
            ? List.of(edge.id(), edge.source().id(), edge.target().id(), edge.label())
            : List.of(row.id(), labels(row));
    if (names.contains("")) {
      throw ExportWarnings.refusal(row, "has an empty id, which CSV takes for none");
    }
    return new ArrayList<>(Lists.transform(names, this::guard));
  }

  /** Other loaders would keep the apostrophe. */
  private String guard(String text) {
    if (style == ExportFormat.CSV) {
      return CsvText.guard(text);
    }
    looksGuarded |= CsvText.looksGuarded(text);
    return text;
  }

  /** A load makes a::b of the several labels a;b. */
  private static String labels(ElementRow vertex) {
    return CsvText.join(Splitter.on("::").splitToList(vertex.label()))
        .or(() -> CsvText.join(List.of(vertex.label())))
        .or(() -> Optional.of(vertex.label()).filter(label -> !label.contains(";")))
        .orElseThrow(
            () -> ExportWarnings.refusal(vertex, "has a label that CSV cannot tell from several"));
  }

  private void write(Sheet<String> sheet, List<String> leadingNames) throws IOException {
    List<String> names = new ArrayList<>(leadingNames);
    sheet.slots().forEach((key, slot) -> names.add(guard(ColumnSyntax.CSV.name(key, slot.type()))));
    List<String> indexes = IntStream.range(0, names.size()).mapToObj(Integer::toString).toList();
    try (CsvWriter csv =
            CsvWriter.builder()
                .quoteStrategy(new Quotes(looksGuarded))
                .lineDelimiter(LineDelimiter.LF)
                .build(destination.open(sheet.name() + ".csv"));
        MappingIterator<JsonNode> rows =
            JSON.readerFor(JsonNode.class).readValues(sheet.rows().toFile())) {
      csv.writeRecord(names);
      while (rows.hasNextValue()) {
        JsonNode row = rows.nextValue();
        csv.writeRecord(indexes.stream().map(index -> row.path(index).textValue()).toList());
      }
    }
    Files.delete(sheet.rows());
  }
}
