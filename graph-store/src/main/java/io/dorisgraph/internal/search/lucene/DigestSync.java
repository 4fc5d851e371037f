package io.dorisgraph.internal.search.lucene;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.IndexedValues;
import io.dorisgraph.internal.layout.table.SearchColumns;
import io.dorisgraph.internal.layout.table.VertexDigests;
import io.dorisgraph.internal.row.ElementRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.IndexReader;

/**
 * Keeps a Lucene index up to date where writers are shared, so that commits do not tell what has
 * changed. The engine gives a digest of each row that may be out of date. The index stores that
 * digest with each document, and only rows with another digest are read.
 */
public record DigestSync(
    Tables tables, SearchIndex index, Duration ttl, IndexedValues.Access access) {
  public static final int ROWS_AT_ONCE = 500;

  /** A world with more vertices is not compared again at once, however often it is written. */
  private static final int SMALL_WORLD = 10_000;

  /** Those of the vertices that the index has wrong. It changes nothing. */
  public Set<String> changed(IndexReader lucene, Set<String> ids) {
    Map<String, Long> digests = access.with(values -> rows(values).of(ids));
    StoredDigests stored = new StoredDigests(lucene);
    return Set.copyOf(Sets.filter(ids, id -> stored.differs(id, digests.get(id))));
  }

  /** Compares all the vertices. Takes whether a pause follows, as in a large world. */
  SyncRequirement.LastSync all(
      IndexReader lucene, Optional<String> version, boolean rests, DocumentSource.Sink sink) {
    long began = System.nanoTime();
    run(
        rows -> {
          update(rows, lucene, OptionalLong.empty(), sink)
              .unseen(id -> sink.put(id, Optional.empty()));
          rows.values().removeOrphans();
        });
    long ended = System.nanoTime();
    long pause = Math.max(ttl.toNanos(), SingleFlight.REST * (ended - began));
    return new SyncRequirement.LastSync(
        version, began, ttl.isZero() || !rests ? began : ended + pause);
  }

  /** Compares the vertices that later commits have written. */
  void since(IndexReader lucene, long commit, DocumentSource.Sink sink) {
    run(rows -> update(rows, lucene, OptionalLong.of(commit), sink));
  }

  /** Reads these vertices again. */
  void refresh(Set<String> ids, DocumentSource.Sink sink) {
    run(rows -> refresh(rows, ids, sink));
  }

  boolean isSmall() {
    return new SearchColumns(tables, index.world()).hasAtMost(SMALL_WORLD);
  }

  @CanIgnoreReturnValue
  private StoredDigests update(
      VertexDigests rows, IndexReader lucene, OptionalLong after, DocumentSource.Sink sink) {
    StoredDigests stored = new StoredDigests(lucene);
    if (lucene.numDocs() > 0) {
      List<String> changed = new ArrayList<>();
      rows.forEach(
          after,
          (id, digest) -> {
            if (!stored.differs(id, digest)) {
              return;
            }
            if (digest == null) {
              sink.put(id, Optional.empty());
            } else if (changed.size() <= VertexDigests.IDS_PER_STATEMENT) {
              changed.add(id);
            }
          });
      if (changed.size() <= VertexDigests.IDS_PER_STATEMENT) {
        refresh(rows, changed, sink);
        return stored;
      }
    }
    // Each statement may scan the table, so many rows are read in one.
    rows.readAll(
        after,
        some ->
            index(
                rows,
                some.stream().filter(each -> stored.differs(each.id(), each.digest())).toList(),
                sink));
    return stored;
  }

  private void refresh(VertexDigests rows, Collection<String> ids, DocumentSource.Sink sink) {
    Iterables.partition(ids, ROWS_AT_ONCE)
        .forEach(some -> index(rows, readOrForget(rows, some, sink), sink));
  }

  /** A repair may not be visible yet, so the rows are read again and taken as they then are. */
  private void index(
      VertexDigests rows, List<VertexDigests.Vertex> vertices, DocumentSource.Sink sink) {
    IndexedValues values = rows.values();
    Map<VertexDigests.Vertex, ElementRow> decoded = new HashMap<>();
    Function<VertexDigests.Vertex, ElementRow> decode =
        each -> decoded.computeIfAbsent(each, VertexDigests.Vertex::decode);
    List<String> wrong =
        vertices.stream()
            .filter(each -> !values.isCurrent(decode.apply(each), each.indexed()))
            .map(VertexDigests.Vertex::id)
            .toList();
    List<VertexDigests.Vertex> current =
        !wrong.isEmpty() && values.repair(wrong)
            ? readOrForget(rows, Lists.transform(vertices, VertexDigests.Vertex::id), sink)
            : vertices;
    current.forEach(
        each -> sink.put(each.id(), Optional.of(document(values, each, decode.apply(each)))));
  }

  private static List<VertexDigests.Vertex> readOrForget(
      VertexDigests rows, List<String> ids, DocumentSource.Sink sink) {
    List<VertexDigests.Vertex> vertices = rows.read(ids);
    Set<String> found = Set.copyOf(Lists.transform(vertices, VertexDigests.Vertex::id));
    ids.stream().filter(id -> !found.contains(id)).forEach(id -> sink.put(id, Optional.empty()));
    return vertices;
  }

  private Document document(IndexedValues values, VertexDigests.Vertex vertex, ElementRow row) {
    Document document =
        values.isCurrent(row, vertex.indexed())
            ? Documents.transparent(row.id())
            : Documents.of(index, row, values.indexesColumn() ? vertex.indexed() : null)
                .orElseGet(() -> Documents.marker(row.id()));
    StoredDigests.add(document, vertex.digest());
    return document;
  }

  private void run(Consumer<VertexDigests> work) {
    var unused =
        access.with(
            values -> {
              work.accept(rows(values));
              return values;
            });
  }

  private VertexDigests rows(IndexedValues values) {
    return new VertexDigests(tables, index.world(), values);
  }
}
