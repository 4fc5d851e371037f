package io.dorisgraph.internal.services;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterators;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.algorithm.Algorithm;
import io.dorisgraph.internal.algorithm.Selection;
import io.dorisgraph.internal.analytics.AlgorithmHost;
import io.dorisgraph.internal.analytics.AlgorithmRun;
import io.dorisgraph.internal.gremlin.Strategies;
import io.dorisgraph.internal.row.VertexValue;
import io.dorisgraph.internal.store.load.PropertyWrite;
import io.dorisgraph.internal.structure.ElementBatch;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.value.Keys;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.structure.util.DefaultCloseableIterator;

/** A service {@code dorisgraph.algo.*}, which gives or stores a value for each vertex. */
final class AlgorithmService extends StatelessService<Object, Map<String, Object>> {
  private static final int VERTICES_AT_ONCE = 1_000;

  private static final ImmutableMap<String, String> COMMON =
      ImmutableMap.of(
          "labels", "An edge label or a list of them; by default, all.",
          "vertexLabels", "A vertex label or a list of them; by default, all.",
          "direction", "The way in which edges are followed: OUT, IN or BOTH.",
          "write", "The key to store the values under, in one commit, in place of giving them.");

  private final AlgorithmHost host;
  private final String shortName;
  private final Function<Parameters, Algorithm> algorithms;

  /** Takes its own parameters, and how to read them. */
  AlgorithmService(
      AlgorithmHost host,
      String name,
      ImmutableMap<String, String> own,
      Function<Parameters, Algorithm> algorithms) {
    super(
        "dorisgraph.algo." + name,
        Service.Type.Start,
        ImmutableMap.<String, String>builder().putAll(own).putAll(COMMON).buildOrThrow());
    this.host = host;
    this.shortName = name;
    this.algorithms = algorithms;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public CloseableIterator<Map<String, Object>> execute(ServiceCallContext context, Map given) {
    GraphTraversalSource g = source(context);
    Workspace workspace = Workspace.of(g.getGraph());
    AlgorithmRun run =
        Strategies.algorithmFor(
            TraversalHelper.getRootTraversal(context.getTraversal()), host, shortName);
    Parameters parameters = Parameters.of(this, given);
    // Those that ignore the direction refuse a wrong one too.
    var unused = parameters.direction();
    Algorithm algorithm = algorithms.apply(parameters);
    Selection selection =
        new Selection(
            parameters.labels("vertexLabels"),
            parameters.labels("labels"),
            parameters.key("weight"));
    Optional<String> key = parameters.key("write");
    if (key.isEmpty()) {
      return maps(workspace, run.values(algorithm, selection, false));
    }
    checkMayWrite(g, workspace, key.get());
    try (CloseableIterator<VertexValue> values = run.values(algorithm, selection, true)) {
      return CloseableIterator.of(List.of(write(workspace, key.get(), values)).iterator());
    }
  }

  private void checkMayWrite(GraphTraversalSource g, Workspace workspace, String key) {
    workspace.require(Role.WRITER);
    beginLastingWrite(g);
    host.store().tables().checkWritable();
    var unused = Keys.stored(key);
    if (workspace.buffer().writes() > 0) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "'write' makes a commit of its own, and this transaction has changes; commit or roll them back first");
    }
  }

  private Map<String, Object> write(Workspace workspace, String key, Iterator<VertexValue> values) {
    workspace.showProgress(shortName + ": writing");
    PropertyWrite.Outcome outcome =
        host.store().propertyWrite().run(workspace.name(), key, values, workspace.author());
    workspace.endLastingWrite();
    workspace.showProgress("");
    return new LinkedHashMap<>(
        ImmutableMap.of("key", key, "vertices", outcome.vertices(), "changed", outcome.changed()));
  }

  /** The vertices of a batch fetch their properties together, if anyone asks for them. */
  private static CloseableIterator<Map<String, Object>> maps(
      Workspace workspace, CloseableIterator<VertexValue> values) {
    Iterator<Map<String, Object>> maps =
        Iterators.concat(
            Iterators.transform(
                Iterators.partition(values, VERTICES_AT_ONCE),
                some -> {
                  ElementBatch batch = new ElementBatch(workspace, workspace.readTime());
                  return some.stream().map(each -> map(batch, each)).toList().iterator();
                }));
    return new DefaultCloseableIterator<>(maps) {
      @Override
      public void close() {
        values.close();
      }
    };
  }

  private static Map<String, Object> map(ElementBatch batch, VertexValue found) {
    Map<String, Object> map = new LinkedHashMap<>(4);
    map.put("element", batch.vertex(found.id(), found.label()));
    map.put("value", requireNonNull(found.value()));
    return map;
  }
}
