package io.dorisgraph.internal.worlds;

import io.dorisgraph.internal.layout.table.Positions;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The last commit that the change feed has announced. It is in the database, so that every process
 * spares the events of later commits, whether or not it has the feed's adapter.
 */
public record FeedPosition(Positions positions) {
  private static final String PUBLISHED = "kafka/published";

  /** Where the feed was when it was last released. */
  private static final String RELEASED = "kafka/released";

  /** Empty if the database has never had a feed. */
  public Optional<Long> get() {
    return positions.of(PUBLISHED);
  }

  public void set(long commit) {
    positions.set(PUBLISHED, commit);
  }

  /** Lets events go unannounced, until the feed moves on again. */
  public void release() {
    get().ifPresent(commit -> positions.set(RELEASED, commit));
  }

  /** The last commit whose events may leave the engine. */
  long releasedUpTo() {
    Map<String, Long> stored = positions.of(List.of(PUBLISHED, RELEASED));
    Long published = stored.get(PUBLISHED);
    return published == null || published.equals(stored.get(RELEASED)) ? Long.MAX_VALUE : published;
  }
}
