package io.dorisgraph.internal.graphindex;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.EdgeRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The edges of one label. They are numbered in the order of their sources and targets, and those
 * that were added later follow.
 */
public final class EdgeTable {
  private record Ends(int source, int target) {}

  /** The ends of each edge, by its number. */
  @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares them.
  private record AllEnds(int[] sources, int[] targets, SparseArray<Ends> added, EdgeEnds summary) {
    int nextNumber() {
      return sources.length + added.size();
    }
  }

  private final String label;
  private final AllEnds ends;
  private final Adjacency out;
  private final Adjacency in;
  private final TextColumn ids;
  private final PropertyStore properties;
  private final int count;

  private EdgeTable(
      String label,
      AllEnds ends,
      Adjacency out,
      Adjacency in,
      TextColumn ids,
      PropertyStore properties,
      int count) {
    this.label = label;
    this.ends = ends;
    this.out = out;
    this.in = in;
    this.ids = ids;
    this.properties = properties;
    this.count = count;
  }

  /** Collects edges, in any order. */
  static final class Builder {
    private final String label;
    private final IntArrayList sources = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final TextColumn.Builder ids = new TextColumn.Builder();

    Builder(String label) {
      this.label = label;
    }

    void add(String id, int source, int target) {
      ids.set(sources.size(), id);
      sources.add(source);
      targets.add(target);
    }

    long bytes() {
      return (long) BYTES_PER_EDGE * sources.size() + ids.bytes();
    }

    EdgeTable build(VertexTable vertices) {
      return sorted(
          label,
          EdgeEnds.of(sources, targets, vertices),
          Groups.range(0, sources.size()),
          sources::get,
          targets::get,
          ids.build(),
          PropertyStore.EMPTY);
    }
  }

  /**
   * Without ids and properties: its two ends, and its source and its number in the reverse list.
   */
  static final int BYTES_PER_EDGE = 4 * Integer.BYTES;

  public String label() {
    return label;
  }

  public int count() {
    return count;
  }

  public EdgeEnds ends() {
    return ends.summary;
  }

  public Adjacency out() {
    return out;
  }

  public Adjacency in() {
    return in;
  }

  public String id(int edge) {
    return ids.get(edge);
  }

  public int source(int edge) {
    return edge < ends.sources.length
        ? ends.sources[edge]
        : requireNonNull(ends.added.get(edge)).source;
  }

  public int target(int edge) {
    return edge < ends.targets.length
        ? ends.targets[edge]
        : requireNonNull(ends.added.get(edge)).target;
  }

  /** Null if it has not been built. */
  public @Nullable PropertyColumn column(String key) {
    return properties.columns().get(key);
  }

  PropertyStore properties() {
    return properties;
  }

  /** The number of the edge with this id and these ends, or {@link Dictionary#NONE}. */
  int find(String id, int source, int target) {
    Slice slice = new Slice();
    out.read(source, slice);
    for (int i = slice.search(slice.from, target);
        i < slice.to && slice.vertices[i] == target;
        i++) {
      if (id(slice.edge(i)).equals(id)) {
        return slice.edge(i);
      }
    }
    return Dictionary.NONE;
  }

  EdgeTable with(PropertyStore others) {
    return new EdgeTable(label, ends, out, in, ids, others, count);
  }

  /**
   * Applies one commit. It does no harm if the table has some of it already.
   *
   * @param written the edges that were added or updated
   */
  EdgeTable with(List<EdgeRow> removed, List<EdgeRow> written, long commit, Dictionary vertices) {
    List<Adjacency.Edit> edits = new ArrayList<>();
    IntHashSet gone = new IntHashSet();
    for (EdgeRow row : removed) {
      int edge = find(row.id(), vertices.add(row.source().id()), vertices.add(row.target().id()));
      if (edge != Dictionary.NONE && gone.add(edge)) {
        edits.add(new Adjacency.Edit(source(edge), target(edge), edge, false));
      }
    }
    AllEnds allEnds = ends;
    TextColumn allIds = ids;
    PropertyStore allProperties = properties;
    for (EdgeRow row : written) {
      Ends own = new Ends(vertices.add(row.source().id()), vertices.add(row.target().id()));
      int edge = find(row.id(), own.source, own.target);
      if (edge == Dictionary.NONE || gone.contains(edge)) {
        edge = allEnds.nextNumber();
        allEnds =
            new AllEnds(ends.sources, ends.targets, allEnds.added.with(edge, own), allEnds.summary);
        allIds = allIds.with(edge, row.id());
        edits.add(new Adjacency.Edit(own.source, own.target, edge, true));
      }
      allEnds = new AllEnds(ends.sources, ends.targets, allEnds.added, allEnds.summary.with(row));
      allProperties = allProperties.with(edge, row.attributes(), commit);
    }
    List<Adjacency.Edit> reversed = Lists.transform(edits, Adjacency.Edit::reversed);
    return new EdgeTable(
        label,
        allEnds,
        out.with(edits),
        in.with(reversed),
        allIds,
        allProperties,
        count + edits.size() - 2 * gone.size());
  }

  /** The same edges, numbered anew and without changes. Takes the end of the vertices' numbers. */
  EdgeTable compacted(int vertexEnd) {
    IntArrayList edges = new IntArrayList(count);
    Slice slice = new Slice();
    for (int vertex = 0; vertex < vertexEnd; vertex++) {
      out.read(vertex, slice);
      for (int i = slice.from; i < slice.to; i++) {
        edges.add(slice.edge(i));
      }
    }
    return sorted(
        label, ends.summary, edges.toArray(), this::source, this::target, ids, properties);
  }

  int changeCount() {
    int removed = ends.nextNumber() - count;
    return Math.max(ends.added.size() + removed, properties.changeCount());
  }

  long adjacencyBytes() {
    return out.bytes()
        + in.bytes()
        + (long) Integer.BYTES * ends.sources.length
        + ends.added.bytes();
  }

  long bytes() {
    return adjacencyBytes() + ids.bytes() + properties.bytes();
  }

  /** Takes some edges by their old numbers, which the functions and the columns go by. */
  private static EdgeTable sorted(
      String label,
      EdgeEnds summary,
      int[] edges,
      IntUnaryOperator sourceOf,
      IntUnaryOperator targetOf,
      TextColumn ids,
      PropertyStore properties) {
    Groups bySource = Groups.of(Groups.of(edges, targetOf).items(), sourceOf);
    int[] order = bySource.items();
    int[] sources = IntStream.of(order).map(sourceOf).toArray();
    int[] targets = IntStream.of(order).map(targetOf).toArray();
    Groups byTarget = Groups.of(Groups.range(0, order.length), edge -> targets[edge]);
    return new EdgeTable(
        label,
        new AllEnds(sources, targets, SparseArray.empty(), summary),
        new Adjacency(bySource, targets, null),
        new Adjacency(byTarget, Groups.map(byTarget.items(), sources), byTarget.items()),
        ids.compacted(order),
        properties.compacted(order),
        order.length);
  }
}
