package io.dorisgraph.internal.search;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.value.SearchText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;

/**
 * Reads from the tables what a {@link LuceneIndex} is to hold. For a root world that is all its
 * vertices. For a fork it is those that any world of its lineage has touched since it left the
 * root. With shared writers, a {@link DigestSync} does the reading instead.
 */
record DocumentSource(Store store, SearchIndex index, World world) {
  private static final Column ID = new Column("id", SqlType.TEXT);
  private static final Column TEXT = new Column("text", SqlType.TEXT);
  private static final int IDS_AT_ONCE = 500;

  /** Takes what has become of each vertex. Of two about one id, the later counts. */
  interface Sink {
    void put(String id, Optional<Document> document);
  }

  /** The commit as of which an empty mirror is right. */
  long origin() {
    return world.isFork() ? world.lineage().get(0).commit() : -1;
  }

  boolean hasMoved(long commit) {
    return world.lineage().stream().anyMatch(each -> store.hasMoved(each.name(), commit));
  }

  /** Whether the events that tell of removals since then may be gone. */
  boolean isPurged(long commit) {
    return !store.hasOtherWriters()
        && commit != origin()
        && store.worlds().get(world.lineage().get(0).name()).readableFrom() > commit;
  }

  /** Gives at least what has changed since a commit. It may be ahead of any one commit. */
  void read(long commit, Sink sink) {
    if (world.isFork()) {
      for (List<Row> some : Lists.partition(touched(commit).toList(), IDS_AT_ONCE)) {
        List<String> ids = Lists.transform(some, row -> row.text(TEXT));
        Map<String, ElementRow> rows = store.elements().byIds(world, Entity.VERTEX, ids);
        Map<String, String> columns = columnsOfRoot(ids);
        ids.forEach(
            id ->
                sink.put(
                    id,
                    Optional.ofNullable(rows.get(id))
                        .flatMap(row -> Documents.of(index, row, columns.get(id)))
                        .or(() -> Optional.of(Documents.marker(id)))));
      }
      return;
    }
    if (commit != origin()) {
      query(events(commit), List.of(TEXT))
          .rows()
          .forEachRemaining(row -> sink.put(row.text(TEXT), Optional.empty()));
    }
    List<Field> fields = Entity.VERTEX.fields();
    String sql =
        "SELECT %s, %s FROM entity_common WHERE %s AND commit_no > %s"
            .formatted(
                fields.stream()
                    .map(
                        field ->
                            store.dialect().outputColumn(Entity.VERTEX.column(field), field.type()))
                    .collect(joining(", ")),
                column(),
                rowsOfRoot(),
                commit);
    try (Cursor cursor =
        query(sql, Stream.concat(fields.stream().map(Scan::column), Stream.of(TEXT)).toList())) {
      cursor
          .rows()
          .forEachRemaining(
              row -> {
                ElementRow vertex =
                    ElementRow.read(Entity.VERTEX, field -> row.get(Scan.column(field)), false);
                sink.put(vertex.id(), Documents.of(index, vertex, (String) row.get(TEXT)));
              });
    }
  }

  /**
   * A text that changes if the files no longer belong to these tables as of a commit: after a
   * restore, or after another program has written while the folder was closed.
   */
  String fingerprint(long commit) {
    if (store.hasOtherWriters()) {
      return "each document has the digest of its row";
    }
    String sql = "SELECT COALESCE(MAX(nonce), '') FROM graph_commit WHERE commit_no = " + commit;
    if (index.readsColumn() || !store.hasOnlyOwnRows()) {
      sql =
          "SELECT (%s) || COALESCE(bit_xor(hash(instance_id, object_type_id, attributes, attributes_vectors, %s)), 0) FROM entity_common WHERE %s"
              .formatted(sql, column(), rowsOfRoot());
    }
    return query(sql, List.of(TEXT)).toList().get(0).text(TEXT);
  }

  /** What other programs had put in the column that the index reads. A fork's own rows lack it. */
  private Map<String, String> columnsOfRoot(List<String> ids) {
    if (index instanceof VectorIndex && !index.readsColumn()) {
      return Map.of();
    }
    String sql =
        "SELECT instance_id, %s FROM entity_common WHERE %s AND instance_id IN (%s) AND %1$s IS NOT NULL"
            .formatted(
                column(),
                rowsOfRoot(),
                ids.stream().map(store.dialect()::textLiteral).collect(joining(", ")));
    return query(sql, List.of(ID, TEXT)).toList().stream()
        .collect(toMap(row -> row.text(ID), row -> row.text(TEXT)));
  }

  private Cursor touched(long commit) {
    String sql =
        "SELECT DISTINCT instance_id FROM (SELECT instance_id FROM entity_common WHERE world_id IN (%s) AND commit_no > %s UNION ALL %s) t"
            .formatted(
                world.lineage().stream()
                    .map(each -> store.dialect().textLiteral(each.name()))
                    .collect(joining(", ")),
                commit,
                events(commit));
    return query(sql, List.of(TEXT));
  }

  /** Only the root removes rows. A fork leaves tombstones. */
  private String events(long commit) {
    return "SELECT instance_id FROM entity_event WHERE world_id = %s AND element_kind = 'VERTEX' AND before_commit_no IS NOT NULL AND commit_no > %s"
        .formatted(root(), commit);
  }

  private String rowsOfRoot() {
    return "world_id = %s AND status <> '%s'".formatted(root(), Entity.DELETED);
  }

  private String root() {
    return store.dialect().textLiteral(world.lineage().get(0).name());
  }

  private String column() {
    return column(store, index);
  }

  /** The text that {@link Documents#of} takes. */
  static String column(Store store, SearchIndex index) {
    if (index instanceof VectorIndex vectors) {
      return store.dialect().cast(vectors.readsColumn() ? vectors.key() : "NULL", SqlType.TEXT);
    }
    return SearchText.COLUMN;
  }

  private Cursor query(String sql, List<Column> columns) {
    return store.tables().engine().query(sql, columns);
  }
}
