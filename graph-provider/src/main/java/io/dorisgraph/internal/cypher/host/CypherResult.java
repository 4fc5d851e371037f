package io.dorisgraph.internal.cypher.host;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.planner.CypherQuery;
import io.dorisgraph.internal.cypher.runtime.Run;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.CypherPath;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.MutablePath;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** The rows of a query, each a map in the order of the columns, with Gremlin's values. */
public final class CypherResult extends AbstractIterator<Map<String, @Nullable Object>>
    implements CloseableIterator<Map<String, @Nullable Object>> {
  private final CypherQuery query;
  private final List<String> columns;
  private final Cursor<List<@Nullable Object>> rows;
  private final Map<String, Long> changes;
  private final Runnable closer;

  CypherResult(
      CypherQuery query,
      List<String> columns,
      Cursor<List<@Nullable Object>> rows,
      Map<String, Long> changes,
      Runnable closer) {
    this.query = query;
    this.columns = columns;
    this.rows = rows;
    this.changes = changes;
    this.closer = closer;
  }

  public List<String> columns() {
    return columns;
  }

  /** Whether it has a clause that writes, even if that has changed nothing. */
  public boolean writes() {
    return query.writes();
  }

  /** Whether a procedure may still write, as more rows are asked for. */
  public boolean mayStillWrite() {
    return query.callsProcedures();
  }

  /** How much it has written, under names such as {@code nodes-created}. */
  public Map<String, Long> changes() {
    return changes;
  }

  @Override
  public void close() {
    closer.run();
  }

  @Override
  protected @Nullable Map<String, @Nullable Object> computeNext() {
    List<@Nullable Object> values = null;
    try {
      values = guarded(rows::next);
    } finally {
      if (values == null) {
        close();
      }
    }
    if (values == null) {
      return endOfData();
    }
    Map<String, @Nullable Object> row = Maps.newLinkedHashMapWithExpectedSize(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      row.put(columns.get(i), values.get(i));
    }
    return row;
  }

  /** Takes rows that are one map each, and makes a column of each key. */
  static CypherResult spread(CypherQuery query, List<List<@Nullable Object>> rows) {
    List<Map<String, @Nullable Object>> maps =
        rows.stream().map(row -> ElementFunctions.properties(row.get(0))).toList();
    List<String> columns = maps.stream().flatMap(map -> map.keySet().stream()).distinct().toList();
    return new CypherResult(
        query,
        columns,
        Cursor.of(
            maps.stream()
                .map(map -> columns.stream().<@Nullable Object>map(map::get).toList())
                .iterator()),
        Map.of(),
        () -> {});
  }

  /**
   * Gives a query's errors the form of all others. A {@link CypherException} stays with it as
   * suppressed.
   */
  static <T extends @Nullable Object> T guarded(Supplier<T> work) {
    try {
      return work.get();
    } catch (CypherException | ArithmeticException e) {
      RuntimeException cause =
          e instanceof CypherException
              ? e
              : new CypherException(
                  CypherException.Category.ARITHMETIC, "a number is too large: " + e.getMessage());
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, requireNonNull(cause.getMessage()), cause);
    } catch (StackOverflowError e) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "the query, or a value that it makes, is nested too deeply or has too many clauses");
    }
  }

  static Cursor<List<@Nullable Object>> exported(
      Cursor<List<@Nullable Object>> rows, Function<CypherElement, Element> elements) {
    UnaryOperator<Object> export =
        value ->
            value instanceof CypherPath path
                ? path(Lists.transform(path.elements(), elements::apply))
                : elements.apply((CypherElement) value);
    return () -> {
      List<@Nullable Object> row = rows.next();
      if (row != null) {
        row.replaceAll(value -> GremlinValues.write(value, export));
      }
      return row;
    };
  }

  static List<List<@Nullable Object>> read(
      Cursor<List<@Nullable Object>> rows,
      Run run,
      Function<CypherElement, Element> elements,
      int most) {
    Cursor<List<@Nullable Object>> exported = exported(rows, elements);
    List<List<@Nullable Object>> all = new ArrayList<>();
    for (List<@Nullable Object> row = exported.next();
        row != null;
        row = all.size() < most ? exported.next() : null) {
      row.forEach(value -> run.hold(value, 1));
      all.add(row);
    }
    return all;
  }

  private static Path path(List<Element> elements) {
    Path path = MutablePath.make();
    elements.forEach(element -> path.extend(element, Set.of()));
    return path;
  }
}
