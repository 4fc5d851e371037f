package io.dorisgraph.benchmarks.graphs;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;

/**
 * A query that is timed, each time with other values, and read to its end.
 *
 * @param ordered whether the order of its results is part of the answer
 */
public record Workload(
    String name, Kind kind, Parameters parameters, boolean ordered, Map<Dialect, Query> queries) {
  public static final Parameters NO_PARAMETERS = values -> Map.of();

  /** Which geometric mean it counts for, and how many queries are measured at most. */
  public enum Kind {
    SMALL("small reads", 5_000),
    HEAVY("heavy reads", 40),
    INTERACTIVE("interactive reads", 500),
    OTHER("", 5_000),
    WRITE("", 1_000);

    private final String mean;
    private final int draws;

    Kind(String mean, int draws) {
      this.mean = mean;
      this.draws = draws;
    }

    /** Empty if it counts for none. */
    public String mean() {
      return mean;
    }

    int draws() {
      return draws;
    }
  }

  public interface Parameters {
    Map<String, Object> draw(Values values);
  }

  /** With one traversal for all that speak Gremlin. */
  public static Workload of(String name, Kind kind, Parameters parameters, Query.Form form) {
    return new Workload(name, kind, parameters, false, Map.of())
        .on(new Query.Gremlin("", form), Dialect.DORISGRAPH, Dialect.TINKERPOP, Dialect.SQLG);
  }

  public Workload inCypher(String text) {
    return inCypher(new Query.Cypher("", text, false));
  }

  public Workload groupedInCypher(String text) {
    return inCypher(new Query.Cypher("", text, true));
  }

  /** Gives some dialects a query, in place of any that they had. */
  public Workload on(Query query, Dialect... dialects) {
    Map<Dialect, Query> all = new HashMap<>(queries);
    for (Dialect dialect : dialects) {
      all.put(dialect, query);
    }
    return new Workload(name, kind, parameters, ordered, Map.copyOf(all));
  }

  public Workload inOrder() {
    return new Workload(name, kind, parameters, true, queries);
  }

  public Query query(Dialect dialect) {
    return requireNonNull(queries.get(dialect), () -> name + " has no form for " + dialect);
  }

  private Workload inCypher(Query.Cypher query) {
    return on(query, Dialect.KUZU, Dialect.NEO4J, Dialect.ARCADEDB);
  }
}
