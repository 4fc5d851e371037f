package io.dorisgraph.internal.structure;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The elements and adjacency lists that small traversals have needed. Scans never fill it, and it
 * takes no hub's list, so neither can flood it.
 */
final class WarmCache {
  private static final int MAX_LIST_ROWS = 1_000;
  private static final int ENTRY_BYTES = 150;
  private static final int MAX_REMEMBERED = 20_000;
  private static final Duration MEMORY = Duration.ofMinutes(10);

  private enum Verdict {
    SEEN_ONCE,
    TOO_LARGE
  }

  private final ChangeClock clock;
  private final boolean statementsAreSlow;
  private final long largest;
  private final Cache<Prefetcher.Key, Prefetcher.Fetched> rows;
  private final Cache<Long, Verdict> requests =
      Caffeine.newBuilder()
          .maximumSize(MAX_REMEMBERED)
          .expireAfterWrite(MEMORY)
          .executor(Runnable::run)
          .build();

  WarmCache(Store store) {
    this.clock = store.clock();

    this.statementsAreSlow = store.has(EngineFeature.HIGH_LATENCY);
    this.largest = store.resources().elementCacheBytes() / 10;
    this.rows =
        Caffeine.newBuilder()
            .maximumWeight(store.resources().elementCacheBytes())
            .executor(Runnable::run)
            .<Prefetcher.Key, Prefetcher.Fetched>weigher(
                (key, fetched) -> Ints.saturatedCast(ENTRY_BYTES + fetched.bytes()))
            .build();
  }

  Prefetcher.@Nullable Fetched get(Prefetcher.Key key) {
    Prefetcher.Fetched fetched = rows.getIfPresent(key);
    return fetched != null && clock.isUnchanged(key.id(), fetched.moment()) ? fetched : null;
  }

  /** Gives whether it took the rows. */
  boolean offer(Prefetcher.Key key, Prefetcher.Fetched fetched) {
    boolean takes = fetched.rows().size() <= MAX_LIST_ROWS && fetched.bytes() < largest;
    if (takes) {
      rows.put(key, fetched);
    }
    return takes;
  }

  /**
   * The walk that has found all that a request needs, if that is held or has now been fetched.
   *
   * @param walk makes one, given whether it is to fetch what it misses
   */
  Optional<Vicinity> serve(
      Supplier<String> request, boolean mayFetch, Function<Boolean, Optional<Vicinity>> walk) {
    // On a server even a walk that fetches nothing costs a statement.
    Optional<Vicinity> held = statementsAreSlow ? Optional.empty() : walk.apply(false);
    if (held.isPresent()) {
      return held;
    }
    long key = Hashing.farmHashFingerprint64().hashUnencodedChars(request.get()).asLong();
    Verdict verdict = requests.getIfPresent(key);
    if (verdict == Verdict.TOO_LARGE || largest == 0) {
      return Optional.empty();
    } else if (statementsAreSlow && verdict == null) {
      // There, fetching level by level costs more than the one statement that joins.
      requests.put(key, Verdict.SEEN_ONCE);
      return Optional.empty();
    } else if (!mayFetch) {
      return statementsAreSlow ? walk.apply(false) : Optional.empty();
    }
    Optional<Vicinity> warmed = walk.apply(true);
    if (warmed.isEmpty()) {
      requests.put(key, Verdict.TOO_LARGE);
    }
    return warmed;
  }
}
