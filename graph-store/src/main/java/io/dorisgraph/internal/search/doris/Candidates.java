package io.dorisgraph.internal.search.doris;

import io.dorisgraph.internal.search.query.Hit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Hits that Doris has given, and that have been checked.
 *
 * @param floor no vertex that Doris has not given scores higher
 */
record Candidates(List<Candidates.Found> found, double floor) {
  /** The floor when Doris has no more to give. */
  static final double NO_MORE = Double.NEGATIVE_INFINITY;

  /** A hit, and the values of its search_text if they were asked for. */
  record Found(Hit hit, List<String> values) {}

  /** Those of several scopes that share no vertex. */
  static Candidates of(List<Candidates> parts) {
    return new Candidates(
        parts.stream().flatMap(part -> part.found.stream()).toList(),
        parts.stream().mapToDouble(Candidates::floor).max().orElse(NO_MORE));
  }

  boolean isAll() {
    return floor == NO_MORE;
  }

  /** Those that no further hit could outrank, the best first. */
  Stream<Found> best() {
    return found.stream()
        .filter(each -> each.hit.score() >= floor)
        .sorted(Comparator.comparing(Found::hit, Hit.BEST_FIRST));
  }
}
