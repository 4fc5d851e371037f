package io.dorisgraph.internal.search.doris;

import static io.dorisgraph.internal.search.doris.DorisQueries.ID;
import static io.dorisgraph.internal.search.doris.DorisQueries.LABEL;
import static io.dorisgraph.internal.search.doris.DorisQueries.SCORE;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.index.Metric;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.layout.table.VertexDigests;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.search.lucene.DigestSync;
import io.dorisgraph.internal.search.query.Hit;
import io.dorisgraph.internal.search.query.Scope;
import io.dorisgraph.internal.search.query.SearchQuery;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.read.ElementReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Has Doris find the nearest vectors. A table of vectors and its index only propose vertices: each
 * score is worked out here, from the vertex's own row.
 */
record DorisNearest(
    ElementReader elements, DorisQueries doris, RecentFailures failures, SearchQuery.Near probe) {
  private static final String QUERY =
      "SELECT %sinstance_id, object_type_id, %s(%s, %s) AS relevance FROM %s WHERE %s ORDER BY relevance%s LIMIT %s";

  /** Well above the error of a sum of 4,096 floats. */
  private static final double TOLERANCE = 1e-4;

  /** A vertex as its row is now, and whether Doris has given the same distance or product. */
  private record Checked(Row given, Hit hit, boolean agrees) {}

  Candidates best(Scope scope, int limit) {
    return Candidates.of(
        DorisQueries.parts(scope).stream().map(part -> bestOfPart(part, limit)).toList());
  }

  /** Empty if there is no vector to try it on. */
  Optional<Boolean> isApproximationRight() {
    int count = exact(Scope.ALL, 3).size();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            failures
                .attempt(SearchAbility.APPROXIMATE_DISTANCE, () -> indexed(Scope.ALL, count))
                .isPresent());
  }

  private Candidates bestOfPart(Scope scope, int limit) {
    if (probe.index().readsColumn()) {
      return ofColumn(scope, limit);
    }
    // An index would only be in the way of a few known rows.
    Optional<Candidates> indexed =
        probe.exact() || scope.ids() != null
            ? Optional.empty()
            : failures.attempt(SearchAbility.APPROXIMATE_DISTANCE, () -> indexed(scope, limit));
    return indexed.orElseGet(
        () -> {
          List<Row> rows = exact(scope, limit);
          return candidates(check(rows), rows.size() < limit);
        });
  }

  /**
   * Empty if the index gives too few rows, as HNSW may under a filter, or wrong distances, or
   * mostly rows without a vertex. Those may be delete markers that have kept their label: their
   * zero vectors crowd out the others, and only an exact search skips them.
   */
  private Optional<Candidates> indexed(Scope scope, int limit) {
    List<Row> rows = approximate(scope, limit);
    if (rows.size() < limit) {
      return Optional.empty();
    }
    List<Checked> checked = check(rows);
    if (checked.size() * 2 < rows.size()) {
      return Optional.empty();
    }
    return tableAgrees(checked.stream().filter(each -> !each.agrees).map(Checked::given).toList())
        ? Optional.of(candidates(checked, false))
        : Optional.empty();
  }

  /** Tells an index that errs from a table that is behind the vertices. */
  private boolean tableAgrees(List<Row> approximate) {
    Map<String, Double> exact = new HashMap<>();
    Scope given = Scope.ALL.among(Set.copyOf(Lists.transform(approximate, row -> row.text(ID))));
    for (Scope part : DorisQueries.parts(given)) {
      exact(part, VertexDigests.IDS_PER_STATEMENT)
          .forEach(row -> exact.put(row.text(ID), DorisQueries.score(row)));
    }
    return approximate.stream()
        .allMatch(row -> agrees(row, exact.getOrDefault(row.text(ID), Double.NaN)));
  }

  /** Where Doris has ranked a row by a wrong value, its place says nothing of the rows after it. */
  private static Candidates candidates(List<Checked> checked, boolean isAll) {
    return new Candidates(
        checked.stream().map(Checked::hit).distinct().map(DorisNearest::found).toList(),
        isAll
            ? Candidates.NO_MORE
            : checked.stream()
                .filter(Checked::agrees)
                .mapToDouble(each -> each.hit.score())
                .min()
                .orElse(Double.POSITIVE_INFINITY));
  }

  /** Leaves out the vertices that are gone, or have no vector that fits. */
  private List<Checked> check(List<Row> rows) {
    List<Checked> checked = new ArrayList<>();
    for (List<Row> some : Lists.partition(rows, DigestSync.ROWS_AT_ONCE)) {
      Map<String, ElementRow> vertices =
          elements.byIds(
              World.root(doris.world()),
              Entity.VERTEX,
              Set.copyOf(Lists.transform(some, row -> row.text(ID))));
      for (Row row : some) {
        ElementRow vertex = vertices.get(row.text(ID));
        float[] vector = vertex == null ? null : table().fitting(vertex);
        if (vertex != null && vector != null) {
          double value = measure(vector);
          checked.add(
              new Checked(
                  row, new Hit(vertex.id(), vertex.label(), score(value)), agrees(row, value)));
        }
      }
    }
    return checked;
  }

  /**
   * Doris searches a segment without its ANN index if a filter is left that no other index has
   * answered. Its own filter on delete markers is such a one, so ours takes its place.
   */
  private List<Row> approximate(Scope scope, int limit) {
    return ofTable(
        "/*+ SET_VAR(hnsw_ef_search = %s, skip_delete_sign = true) */ "
            .formatted(Math.max(probe.ef(), limit)),
        table().function() + "_approximate",
        doris.within(scope)
            + " AND object_type_id <> "
            + doris.dialect().textLiteral(DorisVectors.DELETED),
        limit);
  }

  private List<Row> exact(Scope scope, int limit) {
    return ofTable("", table().function(), doris.within(scope), limit);
  }

  private List<Row> ofTable(String hint, String function, String where, int limit) {
    String sql =
        QUERY.formatted(
            hint,
            function,
            "embedding",
            DorisVectors.literal(probe.vector()),
            table().table(),
            where,
            metric() == Metric.L2 ? "" : " DESC",
            limit);
    return doris.query(sql, ID, LABEL, SCORE).toList();
  }

  /** These columns may be NULL, so no release has an ANN index on them. */
  private Candidates ofColumn(Scope scope, int limit) {
    VectorIndex index = probe.index();
    boolean cosine = metric() == Metric.COSINE;
    String fits =
        "%s AND ARRAY_SIZE(%s) = %s".formatted(doris.liveWithin(scope), index.key(), index.dim())
            + (cosine
                ? " AND (ARRAY_MIN(%1$s) < 0 OR ARRAY_MAX(%1$s) > 0)".formatted(index.key())
                : "");
    String sql =
        QUERY.formatted(
            "",
            cosine ? "cosine_distance" : table().function(),
            index.key(),
            DorisVectors.literal(probe.vector()),
            Entity.VERTEX.table(),
            fits,
            metric() == Metric.DOT ? " DESC" : "",
            limit);
    List<Row> rows = doris.query(sql, ID, LABEL, SCORE).toList();
    List<Checked> checked = new ArrayList<>();
    for (Row row : rows) {
      double value = DorisQueries.score(row);
      if (!Double.isNaN(value)) {
        Hit hit = new Hit(row.text(ID), row.text(LABEL), score(cosine ? 1 - value : value));
        checked.add(new Checked(row, hit, true));
      }
    }
    return candidates(checked, rows.size() < limit);
  }

  /** The distance under l2, and otherwise the inner product. */
  private double measure(float[] vector) {
    float[] query = probe.vector();
    double sum = 0;
    for (int i = 0; i < vector.length; i++) {
      double difference = (double) vector[i] - query[i];
      sum += metric() == Metric.L2 ? difference * difference : (double) vector[i] * query[i];
    }
    return metric() == Metric.L2 ? Math.sqrt(sum) : sum;
  }

  /** The terms of a product may cancel, so its error does not shrink with it. */
  private boolean agrees(Row given, double value) {
    double scale = metric() == Metric.L2 ? value : Math.max(1, Math.abs(value));
    return Math.abs(DorisQueries.score(given) - value) <= TOLERANCE * scale;
  }

  private double score(double value) {
    return switch (metric()) {
      case L2 -> 1 / (1 + value * value);
      case COSINE -> Math.min(1, value);
      case DOT -> value;
    };
  }

  private static Candidates.Found found(Hit hit) {
    return new Candidates.Found(hit, List.of());
  }

  private Metric metric() {
    return probe.index().metric();
  }

  private DorisVectors table() {
    return new DorisVectors(doris.tables(), probe.index());
  }
}
