package io.dorisgraph.internal.graphindex;

import com.carrotsearch.hppc.IntArrayList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.row.EdgeRow;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The labels of the vertices at the ends of one table's edges, and whether any edge is a loop. It
 * may name more than there are, never less.
 */
public record EdgeEnds(Set<String> sources, Set<String> targets, boolean hasLoops) {

  /** A vertex that the table lacks comes with a later commit, which names its edges again. */
  static EdgeEnds of(IntArrayList sources, IntArrayList targets, VertexTable vertices) {
    return new EdgeEnds(
        labels(sources, vertices),
        labels(targets, vertices),
        IntStream.range(0, sources.size())
            .anyMatch(edge -> sources.get(edge) == targets.get(edge)));
  }

  EdgeEnds with(EdgeRow edge) {
    return new EdgeEnds(
        with(sources, edge.source().label()),
        with(targets, edge.target().label()),
        hasLoops || edge.source().id().equals(edge.target().id()));
  }

  private static Set<String> with(Set<String> labels, String label) {
    return labels.contains(label) ? labels : Sets.union(labels, Set.of(label)).immutableCopy();
  }

  private static Set<String> labels(IntArrayList ends, VertexTable vertices) {
    BitSet distinct = new BitSet();
    IntStream.range(0, ends.size()).map(ends::get).forEach(distinct::set);
    return distinct.stream()
        .filter(vertices::exists)
        .mapToObj(vertices::label)
        .collect(ImmutableSet.toImmutableSet());
  }
}
