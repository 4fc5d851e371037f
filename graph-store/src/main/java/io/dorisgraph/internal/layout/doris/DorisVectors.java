package io.dorisgraph.internal.layout.doris;

import static java.util.Objects.requireNonNullElseGet;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.index.Metric;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.schema.Format;
import io.dorisgraph.internal.value.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The table in which Doris indexes the vectors of a key. Its ANN index takes no column that may be
 * NULL. A row that outlives its vertex does no harm, since each hit is looked up in the graph.
 */
public record DorisVectors(Tables tables, VectorIndex index) {
  /** The label of a delete marker, by which an inverted index can leave it out. */
  public static final String DELETED = "~deleted";

  private static final Logger LOG = LoggerFactory.getLogger(DorisVectors.class);

  private static final String DDL =
      """
      CREATE TABLE IF NOT EXISTS %s (
        world_id VARCHAR(255) NOT NULL,
        instance_id VARCHAR(255) NOT NULL,
        object_type_id VARCHAR(255) NOT NULL,
        embedding ARRAY<FLOAT> NOT NULL,
        INDEX by_world (world_id) USING INVERTED,
        INDEX by_label (object_type_id) USING INVERTED%s
      ) UNIQUE KEY (world_id, instance_id)
      DISTRIBUTED BY HASH (instance_id) BUCKETS %s
      PROPERTIES ("replication_num" = "%s", "enable_unique_key_merge_on_write" = "true")""";

  private static final String ANN =
      """
      ,
        INDEX by_vector (embedding) USING ANN PROPERTIES ("index_type" = "hnsw", "metric_type" = "%s", "dim" = "%s", "max_degree" = "%s", "ef_construction" = "%s")""";

  @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
  private record Entry(ElementRow vertex, float @Nullable [] vector) {}

  /** Those of the indexes that have such a table. */
  public static List<DorisVectors> of(Tables tables, List<? extends Index> indexes) {
    return indexes.stream()
        .flatMap(
            each ->
                tables.has(EngineFeature.SEARCH_INDEXES)
                        && each instanceof VectorIndex vectors
                        && !vectors.readsColumn()
                    ? Stream.of(new DorisVectors(tables, vectors))
                    : Stream.empty())
        .toList();
  }

  /** An array constant, which the planner wants for the index to serve. */
  public static String literal(float[] vector) {
    return Arrays.toString(vector);
  }

  public String table() {
    return "graph_vector_" + index.fingerprint();
  }

  /** Doris's name for the metric. It has no cosine, which is the inner product of unit vectors. */
  public String function() {
    return index.metric() == Metric.L2 ? "l2_distance" : "inner_product";
  }

  /** Where Doris takes no ANN index on a merge-on-write table, it is searched without one. */
  public void create() {
    try {
      create(ANN.formatted(function(), index.dim(), index.m(), index.efConstruction()));
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.ENGINE_ERROR) {
        throw e;
      }
      create("");
      LOG.warn(
          "Doris has refused an ANN index, so {} will be searched exactly: {}",
          Texts.quote(index.name()),
          e.getMessage());
    }
  }

  private void create(String moreIndexes) {
    Format format = tables.format();
    tables
        .engine()
        .execute(DDL.formatted(table(), moreIndexes, format.buckets(), format.replicas()));
  }

  public void drop() {
    tables.engine().execute("DROP TABLE IF EXISTS " + table());
  }

  /** Removes the rows of the index's world. */
  public void clear() {
    remove("%s v WHERE v.world_id = %s".formatted(table(), text(index.world())));
  }

  /** Removes the rows that are {@code v} in a FROM clause. A DELETE would not label its markers. */
  public void remove(String from) {
    tables
        .engine()
        .execute(
            "INSERT INTO %s (world_id, instance_id, object_type_id, embedding, %s) SELECT v.world_id, v.instance_id, %s, v.embedding, 1 FROM %s"
                .formatted(table(), DorisSchema.DELETE_SIGN, text(DELETED), from));
  }

  public void copyTo(String otherWorld) {
    tables
        .engine()
        .execute(
            "INSERT INTO %1$s (world_id, instance_id, object_type_id, embedding) SELECT %2$s, instance_id, object_type_id, embedding FROM %1$s WHERE world_id = %3$s"
                .formatted(table(), text(otherWorld), text(index.world())));
  }

  /**
   * Writes the vectors of some vertices at once, outside any commit. Skips those that do not fit.
   */
  public void put(List<ElementRow> vertices) {
    tables.upsert(
        batch(
            vertices.stream()
                .map(vertex -> new Entry(vertex, fitting(vertex)))
                .filter(entry -> entry.vector() != null)
                .toList()));
  }

  /** Does the same for vertices that another program has written, which may have lost theirs. */
  public void follow(List<ElementRow> vertices) {
    tables.upsert(batch(vertices.stream().map(row -> new Entry(row, fitting(row))).toList()));
  }

  /** A vertex's vector, or null if it has none that fits. */
  public float @Nullable [] fitting(ElementRow vertex) {
    return index.fitting(vertex.id(), vertex.attributes());
  }

  /** The rows with which a commit keeps the table in step with its changes. */
  public InsertBatch rows(List<Change> changes) {
    return batch(
        changes.stream()
            .filter(change -> change.entity() == Entity.VERTEX)
            .filter(
                change ->
                    change.steps().stream()
                        .anyMatch(step -> step.changedKeys().contains(index.key())))
            .map(change -> new Entry(change.subject(), vectorOf(change.after())))
            .toList());
  }

  private float @Nullable [] vectorOf(@Nullable ElementRow vertex) {
    return vertex == null ? null : index.vectorOf(vertex.id(), vertex.attributes());
  }

  /** Even a delete marker must have a vector of the right dimension. */
  private InsertBatch batch(List<Entry> entries) {
    return InsertBatch.of(table(), entries)
        .text("instance_id", entry -> entry.vertex().id())
        .text("object_type_id", entry -> entry.vector() == null ? DELETED : entry.vertex().label())
        .column(
            "embedding",
            SqlType.VECTOR,
            entry -> literal(requireNonNullElseGet(entry.vector(), () -> new float[index.dim()])))
        .column(DorisSchema.DELETE_SIGN, SqlType.INTEGER, entry -> entry.vector() == null ? 1L : 0L)
        .constant("world_id", Literal.of(index.world()))
        .build();
  }

  private String text(String value) {
    return tables.engine().dialect().textLiteral(value);
  }
}
