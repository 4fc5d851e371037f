package io.dorisgraph.internal.search.doris;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Remembers which search abilities Doris has failed at. It forgets after a minute, since Doris may
 * have been upgraded or only have been overloaded.
 */
public final class RecentFailures {
  static final Duration MEMORY = Duration.ofMinutes(1);

  private static final Logger LOG = LoggerFactory.getLogger(RecentFailures.class);

  private final Cache<SearchAbility, Boolean> refused =
      CacheBuilder.newBuilder().expireAfterWrite(MEMORY).build();

  private final Cache<String, Boolean> unwritable =
      CacheBuilder.newBuilder().expireAfterWrite(MEMORY).build();

  /** Whether no repair of the table has failed lately. */
  boolean mayRepair(String table) {
    return unwritable.getIfPresent(table) == null;
  }

  void repairFailed(String table) {
    unwritable.put(table, true);
  }

  /** Returns empty if Doris refuses, or if the work itself does not trust its result. */
  <T> Optional<T> attempt(SearchAbility ability, Supplier<Optional<T>> work) {
    if (refused.getIfPresent(ability) != null) {
      return Optional.empty();
    }
    try {
      return work.get();
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.ENGINE_ERROR && e.code() != ErrorCode.FORBIDDEN) {
        throw e;
      }
      LOG.debug("Doris lacks {}, so {}", ability, ability.otherwise(), e);
      refused.put(ability, true);
      return Optional.empty();
    }
  }
}
