package io.dorisgraph.internal.search;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.value.Keys;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When embedded, the mirror is the only copy. So it holds each vertex that has anything to index.
 */
record LuceneValues(GraphDialect dialect, SearchIndex index, String column)
    implements IndexedValues {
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
