package io.dorisgraph.internal.search.lucene;

import io.dorisgraph.internal.search.query.SearchQuery;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TotalHits;
import org.apache.lucene.search.knn.KnnCollectorManager;
import org.apache.lucene.util.Bits;

/** Compares every vector where that was asked for, or where a segment has too few to need HNSW. */
final class NearestQuery extends KnnFloatVectorQuery {
  private static final int FEW = 2_000;

  /** On this answer, Lucene turns to its exact search of all that pass the filter. */
  private static final TopDocs GIVEN_UP =
      new TopDocs(new TotalHits(0, TotalHits.Relation.GREATER_THAN_OR_EQUAL_TO), new ScoreDoc[0]);

  private final boolean exact;

  NearestQuery(SearchQuery.Near probe, int count, Optional<Query> filter) {
    super(
        Documents.VECTOR,
        probe.vector(),
        probe.exact() ? count : Math.max(count, probe.ef()),
        filter.orElseGet(MatchAllDocsQuery::new));
    this.exact = probe.exact();
  }

  @Override
  protected TopDocs approximateSearch(
      LeafReaderContext segment, Bits accepted, int candidates, KnnCollectorManager collectors)
      throws IOException {
    return exact || candidates <= FEW
        ? GIVEN_UP
        : super.approximateSearch(segment, accepted, candidates, collectors);
  }
}
