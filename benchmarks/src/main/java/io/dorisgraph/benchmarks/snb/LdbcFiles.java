package io.dorisgraph.benchmarks.snb;

import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that LDBC's own generator writes for version 1 of the Interactive workload, as
 * CsvComposite with dates in milliseconds: {@code person_0_0.csv}, {@code
 * person_knows_person_0_0.csv} and so on, anywhere under a folder.
 */
public record LdbcFiles(Path folder) implements SocialNetwork.Origin {
  private static final Pattern NAME =
      Pattern.compile("(?:[a-z]+|[a-z]+_[a-zA-Z]+_[a-z]+)_\\d+_\\d+\\.csv");

  @Override
  public void write(CsvGraphWriter csv) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files =
          all.filter(file -> NAME.matcher(file.getFileName().toString()).matches())
              .sorted()
              .toList();
    }
    if (files.stream().noneMatch(file -> types(file).equals(List.of("person")))) {
      throw new IOException(folder + " has none of LDBC's files, such as person_0_0.csv");
    }
    // LDBC's ids are unique only within a type, so ours begin with it.
    Map<String, Node> nodes = new HashMap<>();
    for (Path file : files) {
      List<String> types = types(file);
      if (types.size() == 1) {
        read(
            file,
            (row, cells) -> {
              String id = types.get(0) + row.getField(0);
              String label = cells.getOrDefault("type", types.get(0).replace("class", "Class"));
              nodes.put(id, csv.vertex(label, id, values(label, cells)));
            });
      }
    }
    for (Path file : files) {
      List<String> types = types(file);
      if (types.size() == 3) {
        read(
            file,
            (row, cells) ->
                csv.edge(
                    node(nodes, types.get(0) + row.getField(0), file),
                    types.get(1),
                    node(nodes, types.get(2) + row.getField(1), file),
                    values(types.get(1), cells)));
      }
    }
  }

  private static Node node(Map<String, Node> nodes, String id, Path file) {
    Node node = nodes.get(id);
    if (node == null) {
      throw new IllegalArgumentException(file + " refers to " + id + ", which no file has");
    }
    return node;
  }

  /** The words of a file's name, before the numbers of its part. */
  private static List<String> types(Path file) {
    List<String> words = Splitter.on('_').splitToList(file.getFileName().toString());
    return words.subList(0, words.size() - 2);
  }

  private static Object[] values(String label, Map<String, String> cells) {
    String birthday = cells.get("birthday");
    if (birthday != null) {
      LocalDate date =
          LocalDate.ofInstant(Instant.ofEpochMilli(Long.parseLong(birthday)), ZoneOffset.UTC);
      cells.put("birthMonth", Integer.toString(date.getMonthValue()));
      cells.put("birthDayOfMonth", Integer.toString(date.getDayOfMonth()));
    }
    return Schema.columns(label).stream()
        .map(column -> cells.getOrDefault(column.substring(0, column.indexOf(':')), ""))
        .toArray();
  }

  /** LDBC quotes nothing, and both ends of an edge may have the same header. */
  private static void read(Path file, BiConsumer<CsvRecord, Map<String, String>> action)
      throws IOException {
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder().fieldSeparator('|').quoteCharacter('\0').ofCsvRecord(file)) {
      List<String> header = List.of();
      for (CsvRecord row : csv) {
        if (header.isEmpty()) {
          header = row.getFields();
          continue;
        }
        Map<String, String> cells = new HashMap<>();
        for (int i = 0; i < header.size(); i++) {
          cells.put(header.get(i), row.getField(i));
        }
        action.accept(row, cells);
      }
    }
  }
}
