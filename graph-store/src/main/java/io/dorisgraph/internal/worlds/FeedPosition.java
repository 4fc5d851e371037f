package io.dorisgraph.internal.worlds;

import io.dorisgraph.internal.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The last commit that the change feed has announced. It is in the database, so that every process
 * spares the events of later commits, whether or not it has the feed's adapter.
 */
public record FeedPosition(Store store) {
  private static final String PUBLISHED = "kafka/published";

  /** Where the feed was when it was last released. */
  private static final String RELEASED = "kafka/released";

  /** Nothing if the database has never had a feed. */
  public Optional<Long> get() {
    return store.positions().of(PUBLISHED);
  }

  public void set(long commit) {
    store.positions().set(PUBLISHED, commit);
  }

  /** Lets events go unannounced, until the feed moves on again. */
  public void release() {
    get().ifPresent(commit -> store.positions().set(RELEASED, commit));
  }

  /** The last commit whose events may leave the engine. */
  long releasedUpTo() {
    Map<String, Long> stored = store.positions().of(List.of(PUBLISHED, RELEASED));
    Long published = stored.get(PUBLISHED);
    return published == null || published.equals(stored.get(RELEASED)) ? Long.MAX_VALUE : published;
  }
}
