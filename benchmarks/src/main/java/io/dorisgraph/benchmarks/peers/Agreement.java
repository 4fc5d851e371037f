package io.dorisgraph.benchmarks.peers;

import com.google.common.collect.Lists;
import io.dorisgraph.DorisGraph;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.configuration2.MapConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Puts the same random queries to a database, and writes a line with each and its answer. Each
 * database has a JVM of its own, since their libraries clash.
 */
public final class Agreement {
  private static final int QUERIES_PER_GRAPH = 50;
  private static final int READS_PER_WRITE = 16;
  private static final String CONTENTS =
      "MATCH (n) OPTIONAL MATCH (n)-[r]->(m) RETURN labels(n) AS bag, properties(n) AS a, type(r) AS b, properties(r) AS c, m.k AS d";

  private Agreement() {}

  /**
   * Takes 'neo4j' or one of our executors, a folder for the database, the first seed, the number of
   * graphs, and the file to write.
   */
  public static void main(String[] arguments) throws Exception {
    try (CypherDatabase database = open(arguments[0], Path.of(arguments[1]))) {
      Files.write(
          Path.of(arguments[4]),
          answers(database, Long.parseLong(arguments[2]), Integer.parseInt(arguments[3])));
    }
    System.exit(0);
  }

  static List<String> answers(CypherDatabase database, long seed, int graphs) {
    List<String> lines = new ArrayList<>();
    for (int graph = 0; graph < graphs; graph++) {
      RandomCypher queries = new RandomCypher(seed + graph);
      lines.add(ask(database, "MATCH (n) DETACH DELETE n"));
      lines.add(ask(database, queries.graph()));
      for (int i = 1; i <= QUERIES_PER_GRAPH; i++) {
        (i % READS_PER_WRITE == 0 ? List.of(queries.write(), CONTENTS) : List.of(queries.read()))
            .forEach(query -> lines.add(ask(database, query)));
      }
    }
    return lines;
  }

  static CypherDatabase open(String name, Path folder) throws ReflectiveOperationException {
    return name.equals("neo4j")
        ? CypherContender.open(Peer.NEO4J, new Site(folder, Optional.empty())).database()
        : new DorisCypher(
            DorisGraph.open(
                new MapConfiguration(
                    Map.of(DorisGraph.DATA, folder.toString(), DorisGraph.EXECUTOR, name))));
  }

  private static String ask(CypherDatabase database, String query) {
    try {
      Stream<String> rows = database.execute(query, Map.of(), true).stream().map(Agreement::text);
      return query + "\t" + (query.endsWith("LIMIT 5") ? rows : rows.sorted()).toList();
    } catch (RuntimeException e) {
      return query + "\tfails: " + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }
  }

  /** The list in the column 'bag' has no order. Neo4j gives a stored list as an array. */
  private static String text(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<String, Object> texts = new TreeMap<>();
      map.forEach(
          (key, member) ->
              texts.put(
                  key.toString(),
                  key.equals("bag") && member instanceof List<?> bag
                      ? bag.stream().map(Agreement::text).sorted().toList()
                      : text(member)));
      return texts.toString();
    } else if (value != null && value.getClass().isArray()) {
      return text(
          IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)).toList());
    }
    return value instanceof List<?> members
        ? Lists.transform(members, Agreement::text).toString()
        : value instanceof String string ? "'" + string + "'" : String.valueOf(value);
  }
}
