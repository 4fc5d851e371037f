package io.dorisgraph.internal.search.doris;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.List;
import java.util.Optional;

/**
 * Tells, without reading a row, whether anyone has written. A version is a text that differs after
 * each write. It is missing if the engine cannot say.
 */
public record TableVersions(Tables tables, RecentFailures failures) {
  private static final Column ID = new Column("PartitionId", SqlType.TEXT);
  private static final Column NAME = new Column("PartitionName", SqlType.TEXT);
  private static final Column VERSION = new Column("VisibleVersion", SqlType.TEXT);

  /** Of the vertices and the index's own table together. */
  public Optional<String> of(SearchIndex index) {

    Optional<String> version = ofVertices();
    for (DorisVectors vectors : DorisVectors.of(tables, List.of(index))) {
      version =
          version.flatMap(
              first -> partitions(vectors.table()).map(rows -> first + " and " + text(rows)));
    }
    return version;
  }

  /** Of the vertices and the edges together. */
  public Optional<String> ofElements() {
    return ofVertices()
        .flatMap(
            first -> partitions(Entity.EDGE.table()).map(rows -> first + " and " + text(rows)));
  }

  /** A partition begins at version 1, so only a higher one shows that Doris counts its writes. */
  Optional<String> ofVertices() {
    return partitions(Entity.VERTEX.table())
        .filter(
            rows ->
                rows.stream()
                    .anyMatch(row -> String.valueOf(row.get(VERSION)).matches("[2-9]|\\d{2,}")))
        .map(TableVersions::text);
  }

  private Optional<List<Row>> partitions(String table) {
    return failures.attempt(
        SearchAbility.TABLE_VERSIONS,
        () ->
            Optional.of(
                tables
                    .engine()
                    .query("SHOW PARTITIONS FROM " + table, List.of(ID, NAME, VERSION))
                    .toList()));
  }

  /** TRUNCATE and INSERT OVERWRITE make new partitions, whose versions begin again. */
  private static String text(List<Row> partitions) {
    return partitions.stream()
        .map(row -> row.get(ID) + ":" + row.get(VERSION))
        .sorted()
        .collect(joining(" "));
  }
}
