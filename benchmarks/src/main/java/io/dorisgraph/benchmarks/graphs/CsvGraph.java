package io.dorisgraph.benchmarks.graphs;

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

/** Reads a dataset's files for the peers, which have no loader of their own. */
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

  public void forEachVertex(Consumer<Item> action) throws IOException {
    for (Path file : vertexFiles()) {
      read(file, Long.MAX_VALUE, action);
    }
  }

  public void forEachEdge(Consumer<Item> action) throws IOException {
    read(folder.resolve(Dataset.EDGE_FILE), Long.MAX_VALUE, action);
  }

  /** One vertex of each label, for a peer that wants a schema first. */
  public List<Item> sampleVertices() throws IOException {
    List<Item> samples = new ArrayList<>();
    for (Path file : vertexFiles()) {
      read(file, 1, samples::add);
    }
    return samples;
  }

  private List<Path> vertexFiles() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> !file.endsWith(Dataset.EDGE_FILE)).sorted().toList();
    }
  }

  private static void read(Path file, long most, Consumer<Item> action) throws IOException {
    try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(file)) {
      csv.stream().limit(most).map(CsvGraph::item).forEach(action);
    }
  }

  private static Item item(NamedCsvRecord row) {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (int i = 0; i < row.getFieldCount(); i++) {
      String header = row.getHeader().get(i);
      String cell = row.getField(i);
      int colon = header.indexOf(':');
      if (colon > 0) {
        properties.put(
            header.substring(0, colon),
            switch (header.substring(colon + 1)) {
              case "int" -> Integer.valueOf(cell);
              case "double" -> Double.valueOf(cell);
              default -> cell;
            });
      }
    }
    return new Item(
        row.getField("~id"),
        row.getField("~label"),
        row.findField("~from").orElse(""),
        row.findField("~to").orElse(""),
        properties);
  }
}
