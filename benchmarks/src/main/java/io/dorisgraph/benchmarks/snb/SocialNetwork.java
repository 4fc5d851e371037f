package io.dorisgraph.benchmarks.snb;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.CsvGraphWriter;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;

/** A graph with SNB's schema, wherever it comes from, and one of the two sets of reads. */
public record SocialNetwork(Origin origin, List<Workload> reads) implements Dataset {
  private static final int SAMPLE = 20_000;

  /** What makes the vertices and edges. */
  public interface Origin {
    void write(CsvGraphWriter csv) throws IOException;
  }

  public static SocialNetwork interactive(Origin origin) {
    return new SocialNetwork(
        origin,
        Stream.concat(ShortReads.ALL.stream(), ComplexReads.ALL.stream())
            .map(InteractiveCypher::add)
            .toList());
  }

  public static SocialNetwork lsqb(Origin origin) {
    return new SocialNetwork(origin, Lsqb.ALL);
  }

  @Override
  public void write(Path folder) throws IOException {
    try (CsvGraphWriter csv = new CsvGraphWriter(folder, Schema::columns)) {
      origin.write(csv);
    }
  }

  @Override
  public List<Workload> writes() {
    return List.of(
        Workload.of(
            "Add a comment, and commit",
            Workload.Kind.WRITE,
            values ->
                Map.of(
                    "id",
                    values.newId(),
                    "person",
                    values.any("person"),
                    "message",
                    values.fresh("message"),
                    "date",
                    Long.valueOf(values.any("date"))),
            (s, draw) ->
                s.g()
                    .V(draw.text("person"))
                    .as("creator")
                    .V(draw.text("message"))
                    .as("parent")
                    .addV("comment")
                    .property(T.id, draw.text("id"))
                    .property("creationDate", draw.get("date"))
                    .property("content", "thanks")
                    .as("comment")
                    .addE("hasCreator")
                    .to("creator")
                    .addE("replyOf")
                    .from("comment")
                    .to("parent")));
  }

  @Override
  public Set<String> indexedKeys() {
    return Set.of("name", "firstName");
  }

  @Override
  public Map<String, String> supertypes() {
    return Schema.SUPERTYPES;
  }

  /** Names, countries and dates are as frequent in their pools as in the graph. */
  @Override
  public Map<String, List<String>> pools(CsvGraph graph) throws IOException {
    Set<String> people = new TreeSet<>();
    graph
        .table("person_knows_person")
        .forEach(edge -> people.addAll(List.of(edge.from(), edge.to())));
    List<String> messages = column(graph, "post", CsvGraph.Item::id);
    messages.addAll(column(graph, "comment", CsvGraph.Item::id));
    return Map.of(
        "person", List.copyOf(people),
        "message", sample(messages),
        "firstName", sample(column(graph, "person", property("firstName"))),
        "date", sample(column(graph, "post", property("creationDate"))),
        "country", targets(graph, "post_isLocatedIn_country", "country"),
        "tag", targets(graph, "post_hasTag_tag", "tag"),
        "tagClass", targets(graph, "tag_hasType_tagClass", "tagClass"));
  }

  /** The name at the end of each edge of a table. */
  private static List<String> targets(CsvGraph graph, String edges, String label)
      throws IOException {
    Map<String, String> names = new HashMap<>();
    graph.table(label).forEach(vertex -> names.put(vertex.id(), property("name").apply(vertex)));
    return sample(column(graph, edges, edge -> requireNonNull(names.get(edge.to()))));
  }

  private static List<String> column(
      CsvGraph graph, String table, Function<CsvGraph.Item, String> cell) throws IOException {
    List<String> cells = new ArrayList<>();
    graph.table(table).forEach(item -> cells.add(cell.apply(item)));
    return cells;
  }

  private static Function<CsvGraph.Item, String> property(String key) {
    return item -> String.valueOf(item.properties().get(key));
  }

  private static List<String> sample(List<String> all) {
    return Lists.partition(all, all.size() / SAMPLE + 1).stream().map(run -> run.get(0)).toList();
  }
}
