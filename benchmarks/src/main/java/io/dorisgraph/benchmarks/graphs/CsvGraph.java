package io.dorisgraph.benchmarks.graphs;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A dataset's files, in Neptune's style. Vertices are in {@code label.csv}, and edges in {@code
 * from_label_to.csv}, so that each file is one table of a peer that has a schema. A hyphen there
 * stands for an underscore in the label.
 */
public record CsvGraph(Path folder) {
  /** A vertex or an edge. Only an edge has ends. */
  public record Item(
      String id, String label, String from, String to, Map<String, Object> properties) {
    /** The properties as keys and values in turn, after some others. */
    public Object[] keyValues(Object... first) {
      return Stream.concat(
              Stream.of(first),
              properties.entrySet().stream()
                  .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue())))
          .toArray();
    }
  }

  /**
   * One file.
   *
   * @param from the label of its edges' sources, or empty if it holds vertices
   * @param types the type of each key, in the order of the columns: string, int, long or double
   */
  public record Table(Path file, String label, String from, String to, Map<String, String> types) {
    public void forEach(Consumer<Item> action) throws IOException {
      try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(file)) {
        csv.forEach(row -> action.accept(item(row)));
      }
    }

    private Item item(NamedCsvRecord row) {
      Map<String, Object> properties = new LinkedHashMap<>();
      int column = row.getFieldCount() - types.size();
      for (Map.Entry<String, String> key : types.entrySet()) {
        String cell = row.getField(column++);
        if (!cell.isEmpty()) {
          properties.put(
              key.getKey(),
              switch (key.getValue()) {
                case "int" -> Integer.valueOf(cell);
                case "long" -> Long.valueOf(cell);
                case "double" -> Double.valueOf(cell);
                default -> cell;
              });
        }
      }
      return from.isEmpty()
          ? new Item(row.getField("~id"), label, "", "", properties)
          : new Item(
              row.getField("~id"), label, row.getField("~from"), row.getField("~to"), properties);
    }
  }

  public List<Table> vertexTables() throws IOException {
    return tables().stream().filter(table -> table.from().isEmpty()).toList();
  }

  public List<Table> edgeTables() throws IOException {
    return tables().stream().filter(table -> !table.from().isEmpty()).toList();
  }

  public void forEachVertex(Consumer<Item> action) throws IOException {
    for (Table table : vertexTables()) {
      table.forEach(action);
    }
  }

  public void forEachEdge(Consumer<Item> action) throws IOException {
    for (Table table : edgeTables()) {
      table.forEach(action);
    }
  }

  /** The table of a name such as {@code person} or {@code person_knows_person}. */
  public Table table(String name) throws IOException {
    Path file = folder.resolve(name + ".csv");
    Map<String, String> types = new LinkedHashMap<>();
    try (Stream<String> lines = Files.lines(file)) {
      for (String header : Splitter.on(',').split(lines.findFirst().orElseThrow())) {
        int colon = header.indexOf(':');
        if (colon > 0) {
          types.put(header.substring(0, colon), header.substring(colon + 1));
        }
      }
    }
    List<String> labels = Splitter.on('_').splitToList(name);
    return labels.size() == 1
        ? new Table(file, name, "", "", types)
        : new Table(file, labels.get(1).replace('-', '_'), labels.get(0), labels.get(2), types);
  }

  private List<Table> tables() throws IOException {
    List<Table> tables = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        tables.add(table(MoreFiles.getNameWithoutExtension(file)));
      }
    }
    return tables;
  }
}
