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
 * Caches the elements and adjacency lists that small traversals have read. Scans and the lists of
 * high-degree vertices bypass it, so they cannot evict everything else.
 */
final class ElementCache {
  private static final int MAX_LIST_ROWS = 1_000;
  private static final int ENTRY_BYTES = 150;
  private static final int MAX_REMEMBERED = 20_000;
  private static final Duration MEMORY = Duration.ofMinutes(10);

  private enum RequestStatus {
    SEEN_ONCE,
    TOO_LARGE
  }

  private final ChangeClock clock;
  private final boolean statementsAreSlow;
  private final long largest;
  private final Cache<Prefetcher.Key, Prefetcher.Fetched> rows;
  private final Cache<Long, RequestStatus> requests =
      Caffeine.newBuilder()
          .maximumSize(MAX_REMEMBERED)
          .expireAfterWrite(MEMORY)
          .executor(Runnable::run)
          .build();

  ElementCache(Store store) {
    this.clock = store.clock();

    this.statementsAreSlow = store.has(EngineFeature.HIGH_LATENCY);
    this.largest = store.resources().memory().elementBytes() / 10;
    this.rows =
        Caffeine.newBuilder()
            .maximumWeight(store.resources().memory().elementBytes())
            .executor(Runnable::run)
            .<Prefetcher.Key, Prefetcher.Fetched>weigher(
                (key, fetched) -> Ints.saturatedCast(ENTRY_BYTES + fetched.bytes()))
            .build();
  }

  Prefetcher.@Nullable Fetched get(Prefetcher.Key key, ChangeClock.Request request) {
    Prefetcher.Fetched fetched = rows.getIfPresent(key);
    return fetched != null && clock.isUnchanged(key.id(), fetched.moment(), request)
        ? fetched
        : null;
  }

  /** Returns whether the rows were small enough to cache. */
  boolean offer(Prefetcher.Key key, Prefetcher.Fetched fetched) {
    boolean takes = fetched.rows().size() <= MAX_LIST_ROWS && fetched.bytes() < largest;
    if (takes) {
      rows.put(key, fetched);
    }
    return takes;
  }

  /**
   * Returns a completed walk, if all the request's rows are cached or could be fetched.
   *
   * @param walk makes one, given whether it is to fetch what it misses
   */
  Optional<CacheWalk> serve(
      Supplier<String> request, boolean mayFetch, Function<Boolean, Optional<CacheWalk>> walk) {
    // On a server even a walk that fetches nothing costs a statement.
    Optional<CacheWalk> held = statementsAreSlow ? Optional.empty() : walk.apply(false);
    if (held.isPresent()) {
      return held;
    }
    long key = Hashing.farmHashFingerprint64().hashUnencodedChars(request.get()).asLong();
    RequestStatus status = requests.getIfPresent(key);
    if (status == RequestStatus.TOO_LARGE || largest == 0) {
      return Optional.empty();
    } else if (statementsAreSlow && status == null) {
      // There, fetching level by level costs more than the one statement that joins.
      requests.put(key, RequestStatus.SEEN_ONCE);
      return Optional.empty();
    } else if (!mayFetch) {
      return statementsAreSlow ? walk.apply(false) : Optional.empty();
    }
    Optional<CacheWalk> warmed = walk.apply(true);
    if (warmed.isEmpty()) {
      requests.put(key, RequestStatus.TOO_LARGE);
    }
    return warmed;
  }
}
