package io.dorisgraph.internal.graphindex;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.value.Attributes;
import java.util.BitSet;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The vertices of a snapshot. All snapshots that descend from one another share their numbers. An
 * id keeps its number after its vertex is gone, and then has no label.
 */
public final class VertexTable {
  private final Dictionary ids;
  private final IdOrder order;
  private final int end;
  private final PropertyColumn labels;
  private final PropertyStore properties;
  private final int count;

  private VertexTable(
      Dictionary ids, IdOrder order, PropertyColumn labels, PropertyStore properties, int count) {
    this.ids = ids;
    this.order = order;
    this.end = ids.size();
    this.labels = labels;
    this.properties = properties;
    this.count = count;
  }

  /** Collects vertices, which are numbered as their ids are first met. */
  public static final class Builder {
    private final Dictionary ids = new Dictionary();
    private final PropertyColumn.Builder labels = new PropertyColumn.Builder();
    private final BitSet added = new BitSet();

    /** The id's number, whether or not a vertex is added for it. */
    public int number(String id) {
      return ids.add(id);
    }

    /** Returns false, and adds nothing, if there is a vertex with the id already. */
    @CanIgnoreReturnValue
    public boolean add(String id, String label) {
      int vertex = number(id);
      boolean isNew = !added.get(vertex);
      if (isNew) {
        added.set(vertex);
        labels.set(vertex, label);
      }
      return isNew;
    }

    long bytes() {
      return ids.bytes() + labels.bytes();
    }

    public VertexTable build() {
      return new VertexTable(
          ids, new IdOrder(ids), labels.build(true), PropertyStore.EMPTY, added.cardinality());
    }
  }

  /** How many there are. */
  public int count() {
    return count;
  }

  /** All their numbers are less than this. */
  public int end() {
    return end;
  }

  /** The number of the vertex with this id, or {@link Dictionary#NONE}. */
  public int find(String id) {
    int vertex = ids.find(id);
    return vertex != Dictionary.NONE && exists(vertex) ? vertex : Dictionary.NONE;
  }

  public boolean exists(int vertex) {
    return labels.get(vertex) != Cell.MISSING;
  }

  /** Their numbers in the order of their ids, in an array that nobody may change. */
  public int[] inIdOrder() {
    int[] numbers = order.numbers();
    return numbers.length == count ? numbers : IntStream.of(numbers).filter(this::exists).toArray();
  }

  public String id(int vertex) {
    return (String) ids.get(vertex);
  }

  public String label(int vertex) {
    return (String) labels.get(vertex);
  }

  public PropertyColumn labels() {
    return labels;
  }

  /** Null if it has not been built. */
  public @Nullable PropertyColumn column(String key) {
    return properties.columns().get(key);
  }

  /** Those that have been built, by their keys. */
  public Map<String, PropertyColumn> columns() {
    return properties.columns();
  }

  boolean has(End end) {
    int vertex = ids.find(end.id());
    return vertex != Dictionary.NONE && has(vertex, end.label());
  }

  boolean has(int vertex, String label) {
    return label.equals(labels.get(vertex));
  }

  Dictionary ids() {
    return ids;
  }

  PropertyStore properties() {
    return properties;
  }

  /** The same vertices, with an {@link #end} beyond every number that has been given out. */
  VertexTable withLatestIds() {
    return with(properties);
  }

  VertexTable with(PropertyStore others) {
    return new VertexTable(ids, order, labels, others, count);
  }

  VertexTable with(Change change, long commit) {
    int vertex = ids.add(change.id());
    ElementRow row = change.after();
    return new VertexTable(
        ids,
        order,
        labels.with(vertex, row == null ? Cell.MISSING : row.label()),
        properties.with(vertex, row == null ? Attributes.NONE : row.attributes(), commit),
        count + (row == null ? 0 : 1) - (exists(vertex) ? 1 : 0));
  }

  VertexTable compacted() {
    int[] all = Groups.range(0, end);
    return new VertexTable(ids, order, labels.compacted(all), properties.compacted(all), count);
  }

  int changeCount() {
    return Math.max(labels.changeCount(), properties.changeCount());
  }

  long bytes() {
    return ids.bytes() + order.bytes() + labels.bytes() + properties.bytes();
  }
}
