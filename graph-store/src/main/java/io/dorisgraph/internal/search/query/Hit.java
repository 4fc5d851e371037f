package io.dorisgraph.internal.search.query;

import com.google.common.math.IntMath;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A vertex that a search has found. A higher score is a better one. */
public record Hit(String id, String label, double score) {
  public static final Comparator<Hit> BEST_FIRST =
      Comparator.comparingDouble(Hit::score).reversed().thenComparing(Hit::id);

  private static final int GROWTH = 4;

  /** The best of several rankings of different vertices. */
  public static List<Hit> best(Stream<Hit> hits, int limit) {
    return hits.sorted(BEST_FIRST).limit(limit).toList();
  }

  /** Asks for ever more hits, until enough are kept or there are no more. */
  public static <H, K> List<K> overFetch(
      int limit, IntFunction<List<H>> best, Function<List<H>, List<K>> keep) {
    for (int asked = limit; ; asked = more(asked)) {
      List<H> found = best.apply(asked);
      List<K> kept = keep.apply(found);
      if (kept.size() >= limit || found.size() < asked) {
        return kept.subList(0, Math.min(limit, kept.size()));
      }
    }
  }

  public static int more(int asked) {
    return IntMath.saturatedMultiply(asked, GROWTH);
  }
}
