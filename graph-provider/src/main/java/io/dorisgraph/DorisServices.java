package io.dorisgraph;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * Typed calls of the {@code dorisgraph.*} services. They send only standard types, so they work on
 * a remote {@code g} too. Each builder is immutable.
 *
 * <pre>{@code
 * DorisServices.createView("reach", "out('supplies').out('partOf')").refreshOnCommit().on(g).next();
 * DorisServices.shortestPathTo("b").labels("route").from(g.V("a")).next();
 * }</pre>
 */
public final class DorisServices {
  private DorisServices() {}

  /** Gives the SQL of a query in gremlin-lang or Cypher, and the steps that are left to the JVM. */
  public static Call explain(String query) {
    return new Call("explain", Map.of("query", query));
  }

  /** Runs a query in Cypher, and gives a map for each row. */
  public static Call cypher(String query) {
    return cypher(query, Map.of());
  }

  /** The same, with the values of its parameters. */
  public static Call cypher(String query, Map<String, ?> parameters) {
    return new Call("cypher", Map.of("query", query, "parameters", new HashMap<>(parameters)));
  }

  /** Gives the labels, relations and keys, with their types and counts. */
  public static Call schema() {
    return new Call("schema", Map.of());
  }

  /** Builds a view of a path, such as {@code out('supplies').out('partOf')}, and gives it. */
  public static CreateView createView(String name, String path) {
    return new CreateView(Map.of("name", name, "path", path));
  }

  /** Gives each view of the world, with its state and size. */
  public static Call listViews() {
    return new Call("view.list", Map.of());
  }

  /** Builds a view again, and gives it. */
  public static Call refreshView(String name) {
    return new Call("view.refresh", Map.of("name", name));
  }

  /** Removes a view. */
  public static Call dropView(String name) {
    return new Call("view.drop", Map.of("name", name));
  }

  /** Gives the paths that traversals take and no view serves, those that would gain most first. */
  public static Call suggestViews() {
    return new Call("view.suggest", Map.of());
  }

  /**
   * Lets no two vertices of a label have equal values under all of the keys, and gives the index.
   */
  public static Call createUniqueIndex(String name, String label, String... keys) {
    return new Call(
        "index.create",
        Map.of("name", name, "type", "unique", "label", label, "keys", List.of(keys)));
  }

  /**
   * Makes look-ups of a label's vertices by their values under these keys seeks, and gives the
   * index.
   */
  public static Call createPropertyIndex(String name, String label, String... keys) {
    return new Call(
        "index.create",
        Map.of("name", name, "type", "property", "label", label, "keys", List.of(keys)));
  }

  /** Makes the vertices findable by the words under these keys, and gives the index. */
  public static Call createTextIndex(String name, String... keys) {
    return new Call("index.create", Map.of("name", name, "type", "text", "keys", List.of(keys)));
  }

  /** Does the same with the stems of those words. Takes a language's English name. */
  public static Call createTextIndex(String name, List<String> keys, String language) {
    return new Call(
        "index.create",
        Map.of("name", name, "type", "text", "keys", List.copyOf(keys), "language", language));
  }

  /** Makes the vertices findable by the list of numbers under a key, and gives the index. */
  public static CreateVectorIndex createVectorIndex(String name, String key, int dim) {
    return new CreateVectorIndex(Map.of("name", name, "type", "vector", "key", key, "dim", dim));
  }

  /** Makes an index again from the tables, and gives it. */
  public static Call rebuildIndex(String name) {
    return new Call("index.rebuild", Map.of("name", name));
  }

  /** Gives each index of the world. */
  public static Call listIndexes() {
    return new Call("index.list", Map.of());
  }

  /** Removes an index. */
  public static Call dropIndex(String name) {
    return new Call("index.drop", Map.of("name", name));
  }

  /** Makes an empty world, and gives it. */
  public static Call createWorld(String name) {
    return new Call("world.create", Map.of("name", name));
  }

  /** Makes a fork, and gives it. */
  public static Fork fork(String name) {
    return new Fork(Map.of("name", name));
  }

  /** Gives each world that the caller may read, with its parent and its tags. */
  public static Call listWorlds() {
    return new Call("world.list", Map.of());
  }

  /** Gives the commits of a world, newest first. */
  public static Call log(String world) {
    return new Call("world.log", Map.of("name", world));
  }

  /** Names the current commit of the traversal's world, and keeps it from purges. */
  public static Call tag(String name) {
    return new Call("world.tag", Map.of("name", name));
  }

  /** Removes a tag of the traversal's world. */
  public static Call untag(String name) {
    return new Call("world.untag", Map.of("name", name));
  }

  /** Gives each element that a fork has changed since it was made, or last merged or updated. */
  public static Call diff(String fork) {
    return new Call("world.diff", Map.of("name", fork));
  }

  /** Gives each element that a world has changed since a commit's number, a tag or a date-time. */
  public static Call diff(String world, Object since) {
    return new Call("world.diff", Map.of("name", world, "since", since));
  }

  /** Gives each element in which a world differs from another. */
  public static Call diffAgainst(String world, String other) {
    return new Call("world.diff", Map.of("name", world, "against", other));
  }

  /** Brings a fork's changes into its parent, and gives a summary. */
  public static Merge merge(String fork) {
    return new Merge("world.merge", Map.of("name", fork));
  }

  /** Brings a parent's changes into its fork, and gives a summary. */
  public static Merge update(String fork) {
    return new Merge("world.update", Map.of("name", fork));
  }

  /** Makes a world what it was at a commit's number, a tag or a date-time, as a new commit. */
  public static Call revert(String world, Object to) {
    return new Call("world.revert", Map.of("name", world, "to", to));
  }

  /** Makes a fork a root world, with its own copy of each row. */
  public static Call detach(String fork) {
    return new Call("world.detach", Map.of("name", fork));
  }

  /** Removes a world that has no forks, with its history. */
  public static Call dropWorld(String name) {
    return new Call("world.drop", Map.of("name", name));
  }

  /** Removes a world's older history, except what forks and tags need. */
  public static Call purge(String world, Duration keep) {
    return new Call("world.purge", Map.of("name", world, "keep", keep));
  }

  /** Adds a step that gives the events of each element or id, newest first. */
  public static <S> GraphTraversal<S, Map<String, Object>> history(GraphTraversal<S, ?> elements) {
    return elements.call("dorisgraph.history");
  }

  /** Does the same, for at most so many events of each. */
  public static <S> GraphTraversal<S, Map<String, Object>> history(
      GraphTraversal<S, ?> elements, int limit) {
    return elements.call("dorisgraph.history", new HashMap<>(Map.of("limit", limit)));
  }

  /** Gives the requests that a server has under way. */
  public static Call listQueries() {
    return new Call("query.list", Map.of());
  }

  /** Stops one of those. */
  public static Call cancelQuery(String id) {
    return new Call("query.cancel", Map.of("id", id));
  }

  /**
   * Gives a map of {@code element} and {@code value} for each vertex. Takes the name of one of the
   * services {@code dorisgraph.algo.*}, such as {@code pageRank}, and its parameters.
   */
  public static Call algorithm(String name, Map<String, ?> parameters) {
    return new Call("algo." + name, Map.copyOf(parameters));
  }

  /** Gives a shortest path to a vertex, which may be named by its id; or to each of a list. */
  public static ShortestPath shortestPathTo(Object vertex) {
    return new ShortestPath(Map.of("to", vertex));
  }

  /** A service that starts a traversal, and gives maps. */
  public static sealed class Call {
    private final String service;
    final Map<String, Object> parameters;

    private Call(String service, Map<String, Object> parameters) {
      this.service = service;
      this.parameters = parameters;
    }

    /** Like any traversal, it does nothing until it is iterated. */
    public GraphTraversal<?, Map<String, Object>> on(GraphTraversalSource g) {
      return g.call("dorisgraph." + service, new HashMap<>(parameters));
    }
  }

  /** Unless told otherwise, the view is refreshed only on request. */
  public static final class CreateView extends Call {
    private CreateView(Map<String, Object> parameters) {
      super("view.create", parameters);
    }

    /** Refreshes it shortly after each commit that touches its path. */
    public CreateView refreshOnCommit() {
      return new CreateView(plus(parameters, "refresh", "commit"));
    }

    /** Refreshes it when it is stale, and its last refresh is this old. */
    public CreateView refreshEvery(Duration period) {
      String schedule =
          period.toSecondsPart() == 0 ? period.toMinutes() + "m" : period.toSeconds() + "s";
      return new CreateView(plus(parameters, "refresh", schedule));
    }
  }

  /** Unless told otherwise, it begins as the traversal's world is now. */
  public static final class Fork extends Call {
    private Fork(Map<String, Object> parameters) {
      super("world.fork", parameters);
    }

    public Fork from(String parent) {
      return new Fork(plus(parameters, "from", parent));
    }

    /** Takes a commit's number, a tag or a date-time. */
    public Fork asOf(Object point) {
      return new Fork(plus(parameters, "asOf", point));
    }
  }

  /**
   * Unless told otherwise, any conflict fails it with MERGE_CONFLICT. The source is the world whose
   * changes are brought: the fork in a merge, and its parent in an update.
   */
  public static final class Merge extends Call {
    private Merge(String service, Map<String, Object> parameters) {
      super(service, parameters);
    }

    /** Settles conflicts as the source has it. */
    public Merge preferSource() {
      return with("onConflict", "source");
    }

    /** Settles conflicts as the world that is written has it. */
    public Merge preferTarget() {
      return with("onConflict", "target");
    }

    /**
     * Settles single conflicts. Each map has a {@code kind}, an {@code id}, perhaps a {@code key},
     * and the side to {@code take}.
     */
    public Merge settle(List<? extends Map<String, ?>> choices) {
      return with("settle", List.copyOf(choices));
    }

    /** Writes nothing, and gives what would happen, with the conflicts under {@code details}. */
    public Merge dryRun() {
      return with("dryRun", true);
    }

    private Merge with(String name, Object value) {
      return new Merge(super.service, plus(parameters, name, value));
    }
  }

  /** Unless told otherwise, it follows outgoing edges of any label, each at a cost of 1. */
  public static final class ShortestPath {
    private final Map<String, Object> parameters;

    private ShortestPath(Map<String, Object> parameters) {
      this.parameters = parameters;
    }

    public ShortestPath labels(String... labels) {
      return new ShortestPath(plus(parameters, "labels", List.of(labels)));
    }

    public ShortestPath direction(Direction direction) {
      return new ShortestPath(plus(parameters, "direction", direction.name()));
    }

    public ShortestPath maxHops(int hops) {
      return new ShortestPath(plus(parameters, "maxHops", hops));
    }

    /** Takes each edge's cost from this key. An edge without it is not followed. */
    public ShortestPath weight(String key) {
      return new ShortestPath(plus(parameters, "weight", key));
    }

    /** Gives all the shortest paths, and not only one. */
    public ShortestPath all() {
      return new ShortestPath(plus(parameters, "all", true));
    }

    /** Gives so many paths for each start and target, the cheapest first. */
    public ShortestPath limit(int paths) {
      return new ShortestPath(plus(parameters, "limit", paths));
    }

    /** Has the paths show their edges too. */
    public ShortestPath edges() {
      return new ShortestPath(plus(parameters, "edges", true));
    }

    /** Like {@link #from}, but gives maps of {@code path} and {@code cost}. */
    public <S> GraphTraversal<S, Map<String, Object>> withCosts(GraphTraversal<S, Vertex> starts) {
      return starts.call("dorisgraph.shortestPath", new HashMap<>(plus(parameters, "cost", true)));
    }

    /** Adds the step to a traversal. It gives a path for each vertex that reaches the target. */
    public <S> GraphTraversal<S, Path> from(GraphTraversal<S, Vertex> starts) {
      return starts.call("dorisgraph.shortestPath", new HashMap<>(parameters));
    }
  }

  /** Unless told otherwise, its metric is cosine. */
  public static final class CreateVectorIndex extends Call {
    private CreateVectorIndex(Map<String, Object> parameters) {
      super("index.create", parameters);
    }

    /** Takes l2, cosine or dot. */
    public CreateVectorIndex metric(String metric) {
      return new CreateVectorIndex(plus(parameters, "metric", metric));
    }

    /** Takes how many neighbours each vector is linked to, and among how many they are chosen. */
    public CreateVectorIndex hnsw(int m, int efConstruction) {
      return new CreateVectorIndex(
          plus(plus(parameters, "m", m), "efConstruction", efConstruction));
    }
  }

  static Map<String, Object> plus(Map<String, Object> parameters, String name, Object value) {
    return ImmutableMap.<String, Object>builder()
        .putAll(parameters)
        .put(name, value)
        .buildKeepingLast();
  }
}
