package io.dorisgraph.benchmarks.snb;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.Query;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A social network under the names that LDBC gives it in Neo4j, with LDBC's own Cypher for its
 * reads. They get the same values as the network's own.
 *
 * @param queries the folder with LDBC's files, such as {@code q1.cypher} and {@code
 *     interactive-short-1.cypher}
 */
public record LdbcCypher(SocialNetwork network, Path queries) implements Dataset {
  private static final ImmutableMap<String, String> SUPERTYPES =
      ImmutableMap.of("Post", "Message", "Comment", "Message");

  /** For each of our parameters, the names under which LDBC's reads take it. */
  private static final ImmutableMap<String, List<String>> PARAMETERS =
      ImmutableMap.<String, List<String>>builder()
          .put("person", List.of("personId", "person1Id"))
          .put("other", List.of("person2Id"))
          .put("message", List.of("messageId"))
          .put("date", List.of("maxDate", "minDate"))
          .put("since", List.of("startDate"))
          .put("until", List.of("endDate"))
          .put("x", List.of("countryXName"))
          .put("y", List.of("countryYName"))
          .put("country", List.of("countryName"))
          .put("tag", List.of("tagName"))
          .put("tagClass", List.of("tagClassName"))
          .put("year", List.of("workFromYear"))
          .buildOrThrow();

  @Override
  public void write(Path folder) throws IOException {
    network.write(original(folder));
    CsvGraph graph = new CsvGraph(original(folder));
    Files.createDirectories(folder);
    for (CsvGraph.Table table : Iterables.concat(graph.vertexTables(), graph.edgeTables())) {
      rename(table, folder);
    }
  }

  @Override
  public List<Workload> reads() {
    return network.reads().stream().map(this::inLdbcsWords).toList();
  }

  /** They are not run, but take their share of the values. */
  @Override
  public List<Workload> writes() {
    return network.writes();
  }

  @Override
  public Set<String> indexedKeys() {
    return Sets.union(network.indexedKeys(), Set.of("id"));
  }

  @Override
  public Map<String, String> supertypes() {
    return SUPERTYPES;
  }

  @Override
  public Map<String, List<String>> pools(CsvGraph graph) throws IOException {
    return network.pools(new CsvGraph(original(graph.folder())));
  }

  private static Path original(Path folder) {
    return folder.resolveSibling(folder.getFileName() + "-original");
  }

  private Workload inLdbcsWords(Workload read) {
    String file =
        read.name()
            .replaceAll(" .*", "")
            .replace("IS", "interactive-short-")
            .replace("IC", "interactive-complex-")
            .replace("Q", "q");
    try {
      Query text = new Query.Cypher("", Files.readString(queries.resolve(file + ".cypher")), false);
      // IC14 leaves the order of equal weights open.
      return new Workload(
          read.name(),
          read.kind(),
          values -> parameters(read.parameters().draw(values)),
          read.ordered() && !file.endsWith("14"),
          Map.of(Dialect.NEO4J, text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, Object> parameters(Map<String, Object> ours) {
    Map<String, Object> theirs = new HashMap<>();
    ours.forEach(
        (name, value) ->
            PARAMETERS
                .getOrDefault(name, List.of(name))
                .forEach(
                    each ->
                        theirs.put(
                            each,
                            each.endsWith("Id") ? (Object) number(value.toString()) : value)));
    return theirs;
  }

  /** LDBC's ids are integers. */
  private static long number(String id) {
    return Hashing.murmur3_128().hashUnencodedChars(id).asLong() >>> 12;
  }

  private static void rename(CsvGraph.Table table, Path folder) throws IOException {
    boolean isVertex = table.from().isEmpty();
    String label =
        isVertex
            ? capitalised(table.label())
            : CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, table.label());
    String name =
        isVertex
            ? label
            : String.join(
                "_", capitalised(table.from()), label.replace('_', '-'), capitalised(table.to()));
    try (CsvReader<CsvRecord> in = CsvReader.builder().ofCsvRecord(table.file());
        CsvWriter out = CsvWriter.builder().build(folder.resolve(name + ".csv"))) {
      for (CsvRecord record : in) {
        List<String> cells = new ArrayList<>(record.getFields());
        boolean isHeader = record.getStartingLineNumber() == 1;
        cells.set(
            isVertex ? 1 : 3,
            isHeader
                ? "~label"
                : SUPERTYPES.containsKey(label) ? label + "::" + SUPERTYPES.get(label) : label);
        if (isVertex) {
          cells.add(isHeader ? "id:long" : Long.toString(number(cells.get(0))));
        }
        out.writeRecord(cells);
      }
    }
  }

  private static String capitalised(String label) {
    return CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, label);
  }
}
