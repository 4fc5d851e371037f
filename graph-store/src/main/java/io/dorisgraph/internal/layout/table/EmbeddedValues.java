package io.dorisgraph.internal.layout.table;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.value.Keys;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When embedded, Lucene is the only index. So it must hold every vertex that has anything to index.
 */
public record EmbeddedValues(GraphDialect dialect, SearchIndex index, String column)
    implements IndexedValues, IndexedValues.Access {
  public static EmbeddedValues of(Tables tables, SearchIndex index) {
    return new EmbeddedValues(
        tables.engine().dialect(), index, ChangedVertices.column(tables, index));
  }

  @Override
  public <T> T with(Function<IndexedValues, T> work) {
    return work.apply(this);
  }

  @Override
  public String mayDiffer() {
    Stream<String> values =
        index.keys().stream()
            .map(
                key ->
                    dialect.attribute(
                        dialect.document("c.attributes"), Keys.stored(key), SqlType.TEXT));
    return Stream.concat(Stream.of(column, "c.attributes_vectors"), values)
        .collect(joining(" IS NOT NULL OR ", "(", " IS NOT NULL)"));
  }

  @Override
  public boolean isCurrent(ElementRow vertex, @Nullable String text) {
    return false;
  }
}
