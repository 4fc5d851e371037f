package io.dorisgraph.benchmarks.graphs;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A directed Chung-Lu graph of people who know each other, with no loops or parallel edges. Both
 * ends of an edge are drawn with the weight (rank + 20)^(-2/3), which gives degrees an exponent of
 * 2.5.
 */
public record PowerLawGraph(int vertices, int edges, long seed) implements Dataset {
  public static final String EDGE_FILE = "person_knows_person.csv";

  private static final int CITIES = 50;

  public static String id(int vertex) {
    return "p" + Strings.padStart(Integer.toString(vertex), 7, '0');
  }

  static String name(String id) {
    return "name" + Integer.parseInt(id.substring(1));
  }

  @Override
  public List<Workload> reads() {
    return SocialWorkloads.READS;
  }

  @Override
  public List<Workload> writes() {
    return SocialWorkloads.WRITES;
  }

  @Override
  public Set<String> indexedKeys() {
    return Set.of("name", "age", "city");
  }

  /** Queries start from the vertices that have an edge in each direction. */
  @Override
  public Map<String, List<String>> pools(CsvGraph graph) throws IOException {
    Set<String> sources = new TreeSet<>();
    Set<String> targets = new HashSet<>();
    graph.forEachEdge(
        edge -> {
          sources.add(edge.from());
          targets.add(edge.to());
        });
    return Map.of(
        "person", List.copyOf(Sets.intersection(sources, targets)),
        "city", IntStream.range(0, CITIES).mapToObj(city -> "city" + city).toList());
  }

  @Override
  public void write(Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    try (CsvGraphWriter csv = new CsvGraphWriter(folder, PowerLawGraph::columns)) {
      List<CsvGraphWriter.Node> people = new ArrayList<>();
      for (int vertex = 0; vertex < vertices; vertex++) {
        String id = id(vertex);
        people.add(
            csv.vertex(
                "person",
                id,
                name(id),
                random.nextInt(18, 81),
                "city" + random.nextInt(CITIES),
                fraction(random)));
      }
      IntSupplier ends = ends(random);
      Set<Long> pairs = new HashSet<>();
      while (pairs.size() < edges) {
        int source = ends.getAsInt();
        int target = ends.getAsInt();
        if (source != target && pairs.add((long) source * vertices + target)) {
          csv.edge(people.get(source), "knows", people.get(target), fraction(random));
        }
      }
    }
  }

  private static List<String> columns(String label) {
    return label.equals("person")
        ? List.of("name:string", "age:int", "city:string", "score:double")
        : List.of("weight:double");
  }

  /** Draws vertices by weight. Ranks are shuffled, so that an id says nothing about a degree. */
  private IntSupplier ends(SplittableRandom random) {
    double[] cumulative =
        IntStream.range(0, vertices).mapToDouble(rank -> Math.pow(rank + 20, -2.0 / 3)).toArray();
    Arrays.parallelPrefix(cumulative, Double::sum);
    List<Integer> byRank =
        IntStream.range(0, vertices).boxed().collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(byRank, new Random(seed));
    return () -> {
      int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[vertices - 1]));
      return byRank.get(found < 0 ? -found - 1 : found);
    };
  }

  private static String fraction(SplittableRandom random) {
    return Double.toString(random.nextInt(10_000) / 10_000.0);
  }
}
