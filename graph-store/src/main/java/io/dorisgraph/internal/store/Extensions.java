package io.dorisgraph.internal.store;

import io.dorisgraph.internal.store.cache.SharedCache;
import io.dorisgraph.internal.store.commit.CommitLock;
import io.dorisgraph.internal.worlds.EventArchive;
import java.util.Optional;

/**
 * What adapters add to a store. The store asks each time, since they attach after it has opened.
 */
public interface Extensions {
  Extensions NONE = new Extensions() {};

  default Optional<CommitLock> commitLock() {
    return Optional.empty();
  }

  default Optional<SharedCache> sharedCache() {
    return Optional.empty();
  }

  default Optional<EventArchive> eventArchive() {
    return Optional.empty();
  }
}
