package io.dorisgraph.internal.search;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.index.TextIndex;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.DorisVectors;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.VertexDigest;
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
 * Feeds a {@link Mirror} where writers are shared, so that commits do not tell what has changed.
 * The engine gives a digest of each row whose {@link Copy} is in doubt. The mirror has a document
 * with that digest for each such row, and only the rows whose digests it lacks are read.
 */
record Comparison(Store store, SearchIndex index, Refusals refusals) {
  static final int ROWS_AT_ONCE = 500;

  /** A world with more vertices is not compared again at once, however often it is written. */
  private static final int SMALL_WORLD = 10_000;

  /** It then rests at least this many times as long as the comparison took. */
  static final int REST = 10;

  private static final Column ID = Scan.column(Field.ID);
  private static final Column DIGEST = new Column("digest", SqlType.INTEGER);
  private static final Column COPY = new Column("copy", SqlType.TEXT);

  private record Vertex(ElementRow row, @Nullable String copy, long digest) {}

  /** The condition for the vertices of an index's world, as {@code c}. */
  static String rowsOf(Tables tables, SearchIndex index) {
    return tables.liveVertices(index.world(), "c.");
  }

  /** Compares all the vertices. Takes whether a pause follows, as in a large world. */
  Freshness.Compared all(
      IndexReader mirror, Optional<String> version, boolean rests, Feed.Sink sink) {
    long began = System.nanoTime();
    withCopy(
        copy -> {
          update(copy, mirror, "", sink).unseen(id -> sink.put(id, Optional.empty()));
          copy.removeOrphans();
          return copy;
        });
    long ended = System.nanoTime();
    long ttl = store.tuning().ttl().toNanos();
    return new Freshness.Compared(
        version, began, ttl == 0 || !rests ? began : ended + Math.max(ttl, REST * (ended - began)));
  }

  /** Compares the vertices that later commits have written. */
  void since(IndexReader mirror, long commit, Feed.Sink sink) {
    withCopy(copy -> update(copy, mirror, " AND c.commit_no > " + commit, sink));
  }

  /** Reads these vertices anew. */
  void refresh(Set<String> ids, Feed.Sink sink) {
    withCopy(
        copy -> {
          Iterables.partition(ids, ROWS_AT_ONCE).forEach(some -> refresh(copy, some, sink));
          return copy;
        });
  }

  /** Those of some vertices of which the mirror is not right. It changes nothing. */
  Set<String> changed(IndexReader mirror, Set<String> ids) {
    return withCopy(
        copy -> {
          Map<String, Long> digests = new HashMap<>();
          for (List<String> some : Iterables.partition(ids, DorisQueries.IDS_PER_STATEMENT)) {
            query(select(copy, "", doubted(copy) + among(some)), List.of(ID, DIGEST))
                .toList()
                .forEach(row -> digests.put(row.text(ID), row.integer(DIGEST)));
          }
          HeldDigests held = new HeldDigests(mirror);
          return Set.copyOf(Sets.filter(ids, id -> held.differs(id, digests.get(id))));
        });
  }

  /** With a narrowing condition it also lists the rows that are in no doubt, to forget them. */
  @CanIgnoreReturnValue
  private HeldDigests update(Copy copy, IndexReader mirror, String narrowing, Feed.Sink sink) {
    HeldDigests held = new HeldDigests(mirror);
    List<String> changed = new ArrayList<>();
    boolean many = mirror.numDocs() == 0;
    if (!many) {
      String sql =
          "SELECT c.instance_id, CASE WHEN %s THEN %s END FROM %s WHERE %s%s"
              .formatted(
                  narrowing.isEmpty() ? "TRUE" : copy.doubt(),
                  digest(copy),
                  copy.from(),
                  narrowing.isEmpty() ? doubted(copy) : rowsOf(store.tables(), index),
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
      Lists.partition(changed, ROWS_AT_ONCE).forEach(some -> refresh(copy, some, sink));
      return held;
    }
    // Each statement may scan the table, so there is one for all.
    try (Cursor cursor = read(copy, narrowing)) {
      for (List<Row> rows = cursor.nextBatch(); !rows.isEmpty(); rows = cursor.nextBatch()) {
        settle(
            copy,
            rows.stream()
                .filter(row -> held.differs(row.text(ID), row.integer(DIGEST)))
                .map(Comparison::vertex)
                .toList(),
            sink);
      }
    }
    return held;
  }

  private void refresh(Copy copy, List<String> ids, Feed.Sink sink) {
    settle(copy, readOrForget(copy, ids, sink), sink);
  }

  /** A repair may not be visible yet, so the rows are read again and taken as they then are. */
  private void settle(Copy copy, List<Vertex> vertices, Feed.Sink sink) {
    List<String> wrong =
        vertices.stream()
            .filter(vertex -> !copy.isRight(vertex.row, vertex.copy))
            .map(vertex -> vertex.row.id())
            .toList();
    List<Vertex> settled =
        !wrong.isEmpty() && copy.repair(wrong)
            ? readOrForget(copy, Lists.transform(vertices, vertex -> vertex.row.id()), sink)
            : vertices;
    settled.forEach(vertex -> sink.put(vertex.row.id(), Optional.of(document(copy, vertex))));
  }

  private List<Vertex> readOrForget(Copy copy, List<String> ids, Feed.Sink sink) {
    List<Vertex> vertices =
        read(copy, among(ids)).toList().stream().map(Comparison::vertex).toList();
    Set<String> found = Set.copyOf(Lists.transform(vertices, vertex -> vertex.row.id()));
    ids.stream().filter(id -> !found.contains(id)).forEach(id -> sink.put(id, Optional.empty()));
    return vertices;
  }

  private Document document(Copy copy, Vertex vertex) {
    String id = vertex.row.id();
    Document document =
        copy.isRight(vertex.row, vertex.copy)
            ? Documents.transparent(id)
            : Documents.of(index, vertex.row, copy instanceof VectorCopy ? null : vertex.copy)
                .orElseGet(() -> Documents.marker(id));
    HeldDigests.add(document, vertex.digest);
    return document;
  }

  /** A row comes with its digest. If they were read apart, it could change and change back. */
  private Cursor read(Copy copy, String narrowing) {
    List<Field> fields = Entity.VERTEX.fields().stream().filter(each -> each != Field.ID).toList();
    String columns =
        fields.stream()
            .map(field -> copy.output(store.dialect(), field))
            .collect(joining(", ", ", " + copy.column() + ", ", ""));
    return query(
        select(copy, columns, doubted(copy) + narrowing),
        Stream.concat(Stream.of(ID, DIGEST, COPY), fields.stream().map(Scan::column)).toList());
  }

  private static Vertex vertex(Row row) {
    return new Vertex(
        ElementRow.read(Entity.VERTEX, field -> row.get(Scan.column(field)), true),
        (String) row.get(COPY),
        row.integer(DIGEST));
  }

  private String select(Copy copy, String moreColumns, String condition) {
    return "SELECT c.instance_id, %s%s FROM %s WHERE %s"
        .formatted(digest(copy), moreColumns, copy.from(), condition);
  }

  private String doubted(Copy copy) {
    return rowsOf(store.tables(), index) + " AND " + copy.doubt();
  }

  private String digest(Copy copy) {
    return VertexDigest.sql(
        store.dialect(), field -> copy.output(store.dialect(), field), copy.column());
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
  private <T> T withCopy(Function<Copy, T> work) {
    if (!store.isRemote()) {
      return work.apply(new LuceneCopy(store.dialect(), index, Feed.column(store, index)));
    } else if (index instanceof TextIndex texts) {
      return work.apply(new TextCopy(store.dialect(), texts));
    }
    DorisVectors table = new DorisVectors(store.tables(), (VectorIndex) index);
    return refusals
        .attempt(
            SearchAbility.VECTOR_COMPARISON,
            () -> Optional.of(work.apply(new VectorCopy(store, table, refusals, true))))
        .orElseGet(() -> work.apply(new VectorCopy(store, table, refusals, false)));
  }

  private Cursor query(String sql, List<Column> columns) {
    return store.tables().engine().query(sql, columns);
  }
}
