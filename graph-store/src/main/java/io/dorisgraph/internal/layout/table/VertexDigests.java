package io.dorisgraph.internal.layout.table;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.VertexDigest;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Scan;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a digest of each vertex of a world whose {@link IndexedValues} may be out of date. */
public record VertexDigests(Tables tables, String world, IndexedValues values) {
  public static final int IDS_PER_STATEMENT = 5_000;

  private static final Column ID = Scan.column(Field.ID);
  private static final Column DIGEST = new Column("digest", SqlType.INTEGER);
  private static final Column INDEXED = new Column("copy", SqlType.TEXT);

  /** A row that is decoded only if it is needed. A row and its digest come from one read. */
  public record Vertex(Row stored) {
    public String id() {
      return stored.text(ID);
    }

    public long digest() {
      return stored.integer(DIGEST);
    }

    /** See {@link IndexedValues#column}. */
    public @Nullable String indexed() {
      return (String) stored.get(INDEXED);
    }

    public ElementRow decode() {
      return ElementRow.read(Entity.VERTEX, field -> stored.get(Scan.column(field)), true);
    }
  }

  /** The digests of those of the vertices that may be out of date. */
  public Map<String, Long> of(Collection<String> ids) {
    Map<String, Long> digests = new HashMap<>();
    for (List<String> some : Iterables.partition(ids, IDS_PER_STATEMENT)) {
      query(select("", suspects() + among(some)), List.of(ID, DIGEST))
          .rows()
          .forEachRemaining(row -> digests.put(row.text(ID), row.integer(DIGEST)));
    }
    return digests;
  }

  /**
   * Streams ids and digests. Given a commit, it lists every later row, with null for one that is up
   * to date.
   */
  public void forEach(OptionalLong after, BiConsumer<String, @Nullable Long> action) {
    String sql =
        "SELECT c.instance_id, CASE WHEN %s THEN %s END FROM %s WHERE %s%s"
            .formatted(
                after.isEmpty() ? "TRUE" : values.mayDiffer(),
                digest(),
                values.from(),
                after.isEmpty() ? suspects() : tables.liveVertices(world, "c."),
                since(after));
    try (Cursor cursor = query(sql, List.of(ID, DIGEST))) {
      cursor.rows().forEachRemaining(row -> action.accept(row.text(ID), (Long) row.get(DIGEST)));
    }
  }

  public List<Vertex> read(Collection<String> ids) {
    return Lists.transform(open(among(ids)).toList(), Vertex::new);
  }

  /** Streams the rows in batches: all, or those that later commits have written. */
  public void readAll(OptionalLong after, Consumer<List<Vertex>> action) {
    try (Cursor cursor = open(since(after))) {
      for (List<Row> rows = cursor.nextBatch(); !rows.isEmpty(); rows = cursor.nextBatch()) {
        action.accept(Lists.transform(rows, Vertex::new));
      }
    }
  }

  private Cursor open(String narrowing) {
    List<Field> fields = Entity.VERTEX.fields().stream().filter(each -> each != Field.ID).toList();
    String columns =
        fields.stream()
            .map(field -> values.output(dialect(), field))
            .collect(joining(", ", ", " + values.column() + ", ", ""));
    return query(
        select(columns, suspects() + narrowing),
        Stream.concat(Stream.of(ID, DIGEST, INDEXED), fields.stream().map(Scan::column)).toList());
  }

  private String select(String moreColumns, String condition) {
    return "SELECT c.instance_id, %s%s FROM %s WHERE %s"
        .formatted(digest(), moreColumns, values.from(), condition);
  }

  private String suspects() {
    return tables.liveVertices(world, "c.") + " AND " + values.mayDiffer();
  }

  private String digest() {
    return VertexDigest.sql(dialect(), field -> values.output(dialect(), field), values.column());
  }

  private static String since(OptionalLong commit) {
    return commit.isEmpty() ? "" : " AND c.commit_no > " + commit.getAsLong();
  }

  private String among(Collection<String> ids) {
    return ids.stream()
        .map(dialect()::textLiteral)
        .collect(joining(", ", " AND c.instance_id IN (", ")"));
  }

  private Cursor query(String sql, List<Column> columns) {
    return tables.engine().query(sql, columns);
  }

  private GraphDialect dialect() {
    return tables.engine().dialect();
  }
}
