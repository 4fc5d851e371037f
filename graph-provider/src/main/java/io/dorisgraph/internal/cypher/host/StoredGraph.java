package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.graph.CypherGraph;
import io.dorisgraph.internal.cypher.graph.GraphWriter;
import io.dorisgraph.internal.cypher.graph.Hop;
import io.dorisgraph.internal.cypher.graph.PlanRow;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherNode;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.gremlin.PlanReader;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.GraphQuery;
import io.dorisgraph.internal.structure.Workspace;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * A world in the tables, under its transaction's changes. Its elements fetch in blocks, as those of
 * Gremlin's steps in the JVM do.
 */
final class StoredGraph implements CypherGraph {
  private final GraphTraversalSource g;
  private final Workspace workspace;
  private final PlanReader reader;
  private final KnownStatistics known;
  private final StoredElements elements;
  private @Nullable Statistics statistics;
  private @Nullable KeySummary keys;

  StoredGraph(
      GraphTraversalSource g, Workspace workspace, PlanReader reader, KnownStatistics known) {
    this.g = g;
    this.workspace = workspace;
    this.reader = reader;
    this.known = known;
    this.elements = new StoredElements(workspace);
  }

  Element export(CypherElement element) {
    return elements.unwrap(element);
  }

  @Override
  public Statistics statistics() {
    KeySummary now = workspace.keys();
    if (statistics == null || !now.equals(keys)) {
      keys = now;
      statistics = known.ofTables(workspace, reader, reader.source());
    }
    return statistics;
  }

  @Override
  public Cursor<CypherNode> nodes() {
    elements.writer.settle();
    return cursor(workspace.elements(Vertex.class, new Object[0]), elements::node);
  }

  @Override
  public Hop hop(Direction direction, Set<String> types) {
    return new StoredHop(elements, direction, types);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Equal statistics are one object.
  public @Nullable Cursor<PlanRow> read(GraphQuery query, PlanRow.Form form, Statistics assumed) {
    elements.writer.settle();
    PlanReader.Rows rows = reader.start(query).orElse(null);
    // A commit may have brought a label or a kind of value that the plan does not expect.
    if (rows != null && statistics() != assumed) {
      rows.close();
      return null;
    }
    return rows == null
        ? null
        : cursor(rows, row -> planRow(requireNonNull(row.object()), row.bulk(), form));
  }

  @Override
  public GraphWriter writer() {
    return elements.writer;
  }

  /**
   * Calls a service, from an element if there is one. A result that is no map is one under the key
   * 'value'.
   */
  Cursor<Map<String, ?>> call(String service, @Nullable Object start, @Nullable Object parameters) {
    elements.writer.settle();
    UnaryOperator<Object> export =
        value -> {
          if (value instanceof CypherElement element) {
            return export(element);
          }
          throw CypherException.argument("a procedure takes no path");
        };
    Map<?, ?> given =
        (Map<?, ?>) requireNonNullElse(GremlinValues.write(parameters, export), Map.of());
    return cursor(
        start == null ? g.call(service, given) : g.inject(export.apply(start)).call(service, given),
        (Object result) -> {
          Object value = GremlinValues.read(result, elements::wrap);
          return value instanceof Map
              ? ElementFunctions.properties(value)
              : Collections.singletonMap("value", value);
        });
  }

  private PlanRow planRow(Object result, long bulk, PlanRow.Form form) {
    if (form == PlanRow.Form.COUNT) {
      return PlanRow.counted((Long) result);
    }
    Map.Entry<?, ?> counted =
        result instanceof Map.Entry<?, ?> entry ? entry : Map.entry(result, bulk);
    Map<?, ?> values = (Map<?, ?>) counted.getKey();
    return new PlanRow(
        name -> GremlinValues.read(values.get(name), elements::wrap), (Long) counted.getValue());
  }

  private static <S, T> Cursor<T> cursor(Iterator<? extends S> all, Function<S, T> convert) {
    return new Cursor<>() {
      @Override
      public @Nullable T next() {
        return all.hasNext() ? convert.apply(all.next()) : null;
      }

      @Override
      public void close() {
        CloseableIterator.closeIterator(all);
      }
    };
  }
}
