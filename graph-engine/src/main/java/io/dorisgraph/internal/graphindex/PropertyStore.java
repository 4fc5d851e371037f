package io.dorisgraph.internal.graphindex;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Document;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The properties that the index holds for the elements of one table.
 *
 * @param columns those of the keys that queries have read
 * @param rows all properties of each element, if queries have asked for whole elements
 * @param lacksRows whether any element's row was too large to be among those
 */
record PropertyStore(
    ImmutableMap<String, PropertyColumn> columns, @Nullable TextColumn rows, boolean lacksRows) {
  static final PropertyStore EMPTY = new PropertyStore(ImmutableMap.of(), null, false);

  /** JSON never has this character. */
  private static final char SEPARATOR = '\0';

  /** A row's properties and the number of the commit that wrote it. */
  record Version(Attributes attributes, long commit) {}

  /** The empty text for a row that is left to SQL: one that is long, or has indexed vectors. */
  static String pack(Attributes attributes, long commit) {
    Document document = attributes.document();
    String text =
        Long.toString(commit)
            + SEPARATOR
            + document.plain()
            + SEPARATOR
            + Strings.nullToEmpty(document.exact());
    return document.vectors() != null || 3 * text.length() > TextColumn.MAX_LENGTH ? "" : text;
  }

  boolean hasRow(int element) {
    return rows != null && (!lacksRows || !rows.get(element).isEmpty());
  }

  /** Null if the row is not held. */
  @Nullable Version row(int element, WriterPolicy writers) {
    String text = rows == null ? "" : rows.get(element);
    if (text.isEmpty()) {
      return null;
    }
    int plain = text.indexOf(SEPARATOR) + 1;
    int exact = text.lastIndexOf(SEPARATOR) + 1;
    return new Version(
        writers.attributes(
            text.substring(plain, exact - 1), Strings.emptyToNull(text.substring(exact)), null),
        Long.parseLong(text, 0, plain - 1, 10));
  }

  boolean has(IndexPart part) {
    return switch (part.kind()) {
      case STRUCTURE -> true;
      case COLUMN -> columns.containsKey(part.key());
      case ROWS -> rows != null;
    };
  }

  /** With one element's properties replaced. */
  PropertyStore with(int element, Attributes attributes, long commit) {
    String row = rows == null ? "" : pack(attributes, commit);
    return new PropertyStore(
        Maps.toMap(
            columns.keySet(),
            key -> requireNonNull(columns.get(key)).with(element, Cell.of(attributes.get(key)))),
        rows == null ? null : rows.with(element, row),
        lacksRows || (rows != null && row.isEmpty()));
  }

  PropertyStore plus(PropertyStore more) {
    return new PropertyStore(
        ImmutableMap.<String, PropertyColumn>builder()
            .putAll(columns)
            .putAll(more.columns)
            .buildKeepingLast(),
        more.rows == null ? rows : more.rows,
        lacksRows || more.lacksRows);
  }

  PropertyStore without(IndexPart part) {
    return part.kind() == IndexPart.Kind.ROWS
        ? new PropertyStore(columns, null, false)
        : new PropertyStore(
            ImmutableMap.copyOf(Maps.filterKeys(columns, key -> !key.equals(part.key()))),
            rows,
            lacksRows);
  }

  PropertyStore compacted(int[] elements) {
    return new PropertyStore(
        ImmutableMap.copyOf(Maps.transformValues(columns, column -> column.compacted(elements))),
        rows == null ? null : rows.compacted(elements),
        lacksRows);
  }

  /** The most changes that any one column has. */
  int changeCount() {
    return columns.values().stream()
        .mapToInt(PropertyColumn::changeCount)
        .reduce(rows == null ? 0 : rows.changeCount(), Math::max);
  }

  long bytes() {
    return columns.values().stream().mapToLong(PropertyColumn::bytes).sum()
        + (rows == null ? 0 : rows.bytes());
  }

  /** The parts that it holds for a table. */
  Stream<IndexPart> parts(IndexPart table) {
    return Stream.concat(
        columns.keySet().stream().map(table::column),
        Stream.ofNullable(rows == null ? null : table.rows()));
  }
}
