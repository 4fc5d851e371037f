package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.runtime.PlanRead;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.gremlin.PlanReader;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.source.GraphSource;
import io.dorisgraph.internal.source.SharedTables;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Keeps the statistics of snapshots and of worlds, so that a query need not make them. */
final class KnownStatistics {
  private static final GraphQuery JOINED_LABELS =
      PlanRead.query(
          Plan.of(
              new Node.Scan(Entity.VERTEX, null, true),
              new Node.Project(new Expression.Token(Expression.Token.Name.LABEL)),
              new Node.Filter(
                  new Condition.Test(
                      Expression.CURRENT,
                      new ValuePredicate.Comparison(
                          ValuePredicate.Operator.CONTAINING,
                          new Expression.Constant(Labels.SEPARATOR),
                          false))),
              new Node.Distinct(List.of(Expression.CURRENT))),
          List.of());

  private final Cache<Snapshot, Statistics> ofSnapshots =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  Statistics ofIndex(Snapshot snapshot, Workspace workspace) {
    KeySummary keys = workspace.keys();
    Statistics known = ofSnapshots.getIfPresent(snapshot);
    if (known == null || !known.keys().equals(keys)) {
      known = Statistics.of(snapshot, keys, false);
      ofSnapshots.put(snapshot, known);
    }
    return known;
  }

  Statistics ofTables(Workspace workspace, PlanReader reader, GraphSource source) {
    boolean hasOnlyOwnLabels = source instanceof SharedTables && !source.hasOpenSchema();
    return Statistics.ofTables(
        source.summary(),
        source.hasOpenSchema(),
        hasOnlyOwnLabels
            ? workspace.joinedLabels()
            : Sets.union(readJoinedLabels(workspace, reader), source.summary().joinedLabels()));
  }

  /**
   * Other programs may add such a label at any time, so each query asks, through the cache of
   * results.
   */
  private static Set<String> readJoinedLabels(Workspace workspace, PlanReader reader) {
    try (PlanReader.Rows rows = reader.start(JOINED_LABELS).orElse(null)) {
      return ImmutableSet.copyOf(
          rows == null
              ? Iterators.filter(
                  Iterators.transform(
                      workspace.elements(Vertex.class, new Object[0]), Vertex::label),
                  label -> label.contains(Labels.SEPARATOR))
              : Iterators.transform(rows, row -> (String) requireNonNull(row.object())));
    }
  }
}
