package io.dorisgraph.internal.cypher.graph;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.CypherRelationship;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.executor.MemoryExecutor;
import io.dorisgraph.internal.executor.Program;
import io.dorisgraph.internal.executor.runtime.EdgeRef;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Adjacency;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.graphindex.EdgeTable;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.graphindex.PropertyColumn;
import io.dorisgraph.internal.graphindex.Slice;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.lowering.builder.Boundary;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.GraphQuery;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A snapshot of the graph index. Whatever needs a part that it lacks throws a {@link Retreat}. */
public final class IndexedGraph implements CypherGraph {
  private final Snapshot snapshot;
  private final Statistics statistics;
  private final MemoryExecutor executor;

  public IndexedGraph(Snapshot snapshot, Statistics statistics, MemoryExecutor executor) {
    this.snapshot = snapshot;
    this.statistics = statistics;
    this.executor = executor;
  }

  /** The {@link VertexRef} or the {@link EdgeRef} of one of its elements. */
  public static Object reference(CypherElement element) {
    return element instanceof Vertex vertex
        ? new VertexRef(vertex.number)
        : ((Edge) element).reference();
  }

  @Override
  public Statistics statistics() {
    return statistics;
  }

  @Override
  public Cursor<CypherNode> nodes() {
    Slice all = new Slice();
    snapshot.vertices().labels().seekAll(all);
    return () -> all.size() > 0 ? new Vertex(snapshot, all.vertices[all.from++]) : null;
  }

  @Override
  public Hop hop(Direction direction, Set<String> types) {
    return new Lists(direction, snapshot.edges(types).toArray(EdgeTable[]::new));
  }

  @Override
  public @Nullable Cursor<PlanRow> read(GraphQuery query, PlanRow.Form form, Statistics unused) {
    int length = query.plan().nodes().size();
    Program program =
        executor
            .programs()
            .of(
                query,
                length,
                form == PlanRow.Form.COUNT ? Boundary.History.NONE : Boundary.History.LABELS);
    try {
      return program.steps() < length
          ? null
          : Cursor.of(
              Iterators.transform(
                  executor.run(program, snapshot, query.arguments()).rows().iterator(),
                  row ->
                      form == PlanRow.Form.COUNT
                          ? PlanRow.counted((Long) requireNonNull(row.object()))
                          : new PlanRow(name -> element(row.trail().get(name)), row.bulk())));
    } catch (Retreat retreat) {
      if (retreat.missing().isPresent()) {
        throw retreat;
      }
      return null;
    }
  }

  @Override
  public GraphWriter writer() {
    throw new IllegalStateException("a query that writes does not run on the graph index");
  }

  private @Nullable CypherElement element(@Nullable Object reference) {
    return reference instanceof VertexRef vertex
        ? new Vertex(snapshot, vertex.number())
        : reference instanceof EdgeRef edge
            ? new Edge(snapshot, edge.table(), edge.number())
            : null;
  }

  private static @Nullable Object value(
      Object cell, String key, Snapshot snapshot, CypherElement element) {
    return cell instanceof Cell other
        ? other == Cell.IN_ROW
            ? GremlinValues.read(Elements.row(snapshot, reference(element)).attributes().get(key))
            : null
        : GremlinValues.read(cell);
  }

  private record Vertex(Snapshot snapshot, int number) implements CypherNode {
    @Override
    public String id() {
      return snapshot.vertices().id(number);
    }

    @Override
    public String label() {
      return snapshot.vertices().label(number);
    }

    @Override
    public @Nullable Object property(String key) {
      PropertyColumn column = snapshot.vertices().column(key);
      if (column == null) {
        throw new Retreat(IndexPart.VERTICES.column(key));
      }
      return value(column.get(number), key, snapshot, this);
    }

    @Override
    public Map<String, @Nullable Object> properties() {
      return GremlinValues.read(Elements.row(snapshot, reference(this)).attributes());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Vertex vertex && vertex.number == number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  private record Edge(Snapshot snapshot, EdgeTable table, int number)
      implements CypherRelationship {
    @Override
    public String id() {
      return table.id(number);
    }

    @Override
    public String label() {
      return table.label();
    }

    @Override
    public CypherNode start() {
      return new Vertex(snapshot, table.source(number));
    }

    @Override
    public CypherNode end() {
      return new Vertex(snapshot, table.target(number));
    }

    @Override
    public @Nullable Object property(String key) {
      PropertyColumn column = table.column(key);
      if (column == null) {
        throw new Retreat(IndexPart.edges(table.label()).column(key));
      }
      return value(column.get(number), key, snapshot, this);
    }

    @Override
    public Map<String, @Nullable Object> properties() {
      return GremlinValues.read(Elements.row(snapshot, reference()).attributes());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Edge edge && edge.number == number && edge.table == table;
    }

    @Override
    public int hashCode() {
      return 31 * table.label().hashCode() + number;
    }

    EdgeRef reference() {
      return new EdgeRef(table, number, table.source(number));
    }
  }

  /** Reads all lists that lead out, and then all that lead in. */
  private final class Lists implements Hop {
    private static final int ANY = -1;

    private final EdgeTable[] tables;
    private final Adjacency[] lists;
    private final Slice slice = new Slice();
    private int near;
    private int far;
    private int list;
    private int position;

    Lists(Direction direction, EdgeTable[] tables) {
      this.tables = tables;
      this.lists = Adjacency.of(Arrays.asList(tables), direction);
    }

    @Override
    public void from(CypherNode start, @Nullable CypherNode end) {
      near = ((Vertex) start).number;
      far = end == null ? ANY : ((Vertex) end).number;
      list = -1;
      position = slice.to;
    }

    @Override
    public boolean next() {
      while (true) {
        while (++position < slice.to && (far == ANY || slice.vertices[position] == far)) {
          if (list < tables.length || slice.vertices[position] != near) {
            return true;
          }
        }
        if (list + 1 == lists.length) {
          return false;
        }
        lists[++list].read(near, slice);
        position = (far == ANY ? slice.from : slice.search(slice.from, far)) - 1;
      }
    }

    @Override
    public CypherNode far() {
      return new Vertex(snapshot, slice.vertices[position]);
    }

    @Override
    public CypherRelationship relationship() {
      return new Edge(snapshot, tables[list % tables.length], slice.edge(position));
    }
  }
}
