package io.dorisgraph.internal.search;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.index.TextIndex;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.VertexDigest;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.IndexReader;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a {@link LuceneIndex} where writers are shared, so that commits do not tell what has
 * changed. The engine gives a digest of each row whose {@link IndexedValues} is in doubt. The
 * mirror has a document with that digest for each such row, and only the rows whose digests it
 * lacks are read.
 */
record DigestSync(Store store, SearchIndex index, RecentFailures failures) {
  static final int ROWS_AT_ONCE = 500;

  /** A world with more vertices is not compared again at once, however often it is written. */
  private static final int SMALL_WORLD = 10_000;

  /** It then rests at least this many times as long as the comparison took. */
  static final int REST = 10;

  private static final Column ID = Scan.column(Field.ID);
  private static final Column DIGEST = new Column("digest", SqlType.INTEGER);
  private static final Column COPY = new Column("copy", SqlType.TEXT);

  private record Vertex(ElementRow row, @Nullable String values, long digest) {}

  /** The condition for the vertices of an index's world, as {@code c}. */
  static String rowsOf(Tables tables, SearchIndex index) {
    return tables.liveVertices(index.world(), "c.");
  }

  /** Compares all the vertices. Takes whether a pause follows, as in a large world. */
  SyncRequirement.LastSync all(
      IndexReader lucene, Optional<String> version, boolean rests, DocumentSource.Sink sink) {
    long began = System.nanoTime();
    withValues(
        values -> {
          update(values, lucene, "", sink).unseen(id -> sink.put(id, Optional.empty()));
          values.removeOrphans();
          return values;
        });
    long ended = System.nanoTime();
    long ttl = store.resources().ttl().toNanos();
    return new SyncRequirement.LastSync(
        version, began, ttl == 0 || !rests ? began : ended + Math.max(ttl, REST * (ended - began)));
  }

  /** Compares the vertices that later commits have written. */
  void since(IndexReader lucene, long commit, DocumentSource.Sink sink) {
    withValues(values -> update(values, lucene, " AND c.commit_no > " + commit, sink));
  }

  /** Reads these vertices anew. */
  void refresh(Set<String> ids, DocumentSource.Sink sink) {
    withValues(
        values -> {
          Iterables.partition(ids, ROWS_AT_ONCE).forEach(some -> refresh(values, some, sink));
          return values;
        });
  }

  /** Those of some vertices of which the mirror is not right. It changes nothing. */
  Set<String> changed(IndexReader lucene, Set<String> ids) {
    return withValues(
        values -> {
          Map<String, Long> digests = new HashMap<>();
          for (List<String> some : Iterables.partition(ids, DorisQueries.IDS_PER_STATEMENT)) {
            query(select(values, "", suspectRows(values) + among(some)), List.of(ID, DIGEST))
                .toList()
                .forEach(row -> digests.put(row.text(ID), row.integer(DIGEST)));
          }
          StoredDigests held = new StoredDigests(lucene);
          return Set.copyOf(Sets.filter(ids, id -> held.differs(id, digests.get(id))));
        });
  }

  /** With a narrowing condition it also lists the rows that are in no doubt, to forget them. */
  @CanIgnoreReturnValue
  private StoredDigests update(
      IndexedValues values, IndexReader lucene, String narrowing, DocumentSource.Sink sink) {
    StoredDigests held = new StoredDigests(lucene);
    List<String> changed = new ArrayList<>();
    boolean many = lucene.numDocs() == 0;
    if (!many) {
      String sql =
          "SELECT c.instance_id, CASE WHEN %s THEN %s END FROM %s WHERE %s%s"
              .formatted(
                  narrowing.isEmpty() ? "TRUE" : values.mayDiffer(),
                  digest(values),
                  values.from(),
                  narrowing.isEmpty() ? suspectRows(values) : rowsOf(store.tables(), index),
                  narrowing);
      try (Cursor cursor = query(sql, List.of(ID, DIGEST))) {
        for (Iterator<Row> rows = cursor.rows(); rows.hasNext(); ) {
          Row row = rows.next();
          Long digest = (Long) row.get(DIGEST);
          if (held.differs(row.text(ID), digest)) {
            if (digest == null) {
              sink.put(row.text(ID), Optional.empty());
            } else if (changed.size() < DorisQueries.IDS_PER_STATEMENT) {
              changed.add(row.text(ID));
            } else {
              many = true;
            }
          }
        }
      }
    }
    if (!many) {
      Lists.partition(changed, ROWS_AT_ONCE).forEach(some -> refresh(values, some, sink));
      return held;
    }
    // Each statement may scan the table, so there is one for all.
    try (Cursor cursor = read(values, narrowing)) {
      for (List<Row> rows = cursor.nextBatch(); !rows.isEmpty(); rows = cursor.nextBatch()) {
        index(
            values,
            rows.stream()
                .filter(row -> held.differs(row.text(ID), row.integer(DIGEST)))
                .map(DigestSync::vertex)
                .toList(),
            sink);
      }
    }
    return held;
  }

  private void refresh(IndexedValues values, List<String> ids, DocumentSource.Sink sink) {
    index(values, readOrForget(values, ids, sink), sink);
  }

  /** A repair may not be visible yet, so the rows are read again and taken as they then are. */
  private void index(IndexedValues values, List<Vertex> vertices, DocumentSource.Sink sink) {
    List<String> wrong =
        vertices.stream()
            .filter(vertex -> !values.isCurrent(vertex.row, vertex.values))
            .map(vertex -> vertex.row.id())
            .toList();
    List<Vertex> current =
        !wrong.isEmpty() && values.repair(wrong)
            ? readOrForget(values, Lists.transform(vertices, vertex -> vertex.row.id()), sink)
            : vertices;
    current.forEach(vertex -> sink.put(vertex.row.id(), Optional.of(document(values, vertex))));
  }

  private List<Vertex> readOrForget(
      IndexedValues values, List<String> ids, DocumentSource.Sink sink) {
    List<Vertex> vertices =
        read(values, among(ids)).toList().stream().map(DigestSync::vertex).toList();
    Set<String> found = Set.copyOf(Lists.transform(vertices, vertex -> vertex.row.id()));
    ids.stream().filter(id -> !found.contains(id)).forEach(id -> sink.put(id, Optional.empty()));
    return vertices;
  }

  private Document document(IndexedValues values, Vertex vertex) {
    String id = vertex.row.id();
    Document document =
        values.isCurrent(vertex.row, vertex.values)
            ? Documents.transparent(id)
            : Documents.of(
                    index, vertex.row, values instanceof DorisVectorValues ? null : vertex.values)
                .orElseGet(() -> Documents.marker(id));
    StoredDigests.add(document, vertex.digest);
    return document;
  }

  /** A row comes with its digest. If they were read apart, it could change and change back. */
  private Cursor read(IndexedValues values, String narrowing) {
    List<Field> fields = Entity.VERTEX.fields().stream().filter(each -> each != Field.ID).toList();
    String columns =
        fields.stream()
            .map(field -> values.output(store.dialect(), field))
            .collect(joining(", ", ", " + values.column() + ", ", ""));
    return query(
        select(values, columns, suspectRows(values) + narrowing),
        Stream.concat(Stream.of(ID, DIGEST, COPY), fields.stream().map(Scan::column)).toList());
  }

  private static Vertex vertex(Row row) {
    return new Vertex(
        ElementRow.read(Entity.VERTEX, field -> row.get(Scan.column(field)), true),
        (String) row.get(COPY),
        row.integer(DIGEST));
  }

  private String select(IndexedValues values, String moreColumns, String condition) {
    return "SELECT c.instance_id, %s%s FROM %s WHERE %s"
        .formatted(digest(values), moreColumns, values.from(), condition);
  }

  private String suspectRows(IndexedValues values) {
    return rowsOf(store.tables(), index) + " AND " + values.mayDiffer();
  }

  private String digest(IndexedValues values) {
    return VertexDigest.sql(
        store.dialect(), field -> values.output(store.dialect(), field), values.column());
  }

  private String among(Collection<String> ids) {
    return ids.stream()
        .map(store.dialect()::textLiteral)
        .collect(joining(", ", " AND c.instance_id IN (", ")"));
  }

  boolean isSmall() {
    String sql =
        "SELECT COUNT(*) FROM (SELECT 1 AS one FROM entity_common c WHERE %s LIMIT %s) f"
            .formatted(rowsOf(store.tables(), index), SMALL_WORLD + 1);
    return store.tables().engine().queryNumber(sql) <= SMALL_WORLD;
  }

  @CanIgnoreReturnValue
  private <T> T withValues(Function<IndexedValues, T> work) {
    if (!store.isRemote()) {
      return work.apply(
          new LuceneValues(store.dialect(), index, DocumentSource.column(store, index)));
    } else if (index instanceof TextIndex texts) {
      return work.apply(new DorisTextValues(store.dialect(), texts));
    }
    DorisVectors table = new DorisVectors(store.tables(), (VectorIndex) index);
    return failures
        .attempt(
            SearchAbility.VECTOR_COMPARISON,
            () -> Optional.of(work.apply(new DorisVectorValues(store, table, failures, true))))
        .orElseGet(() -> work.apply(new DorisVectorValues(store, table, failures, false)));
  }

  private Cursor query(String sql, List<Column> columns) {
    return store.tables().engine().query(sql, columns);
  }
}
