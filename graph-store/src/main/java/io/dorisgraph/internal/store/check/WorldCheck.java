package io.dorisgraph.internal.store.check;

import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import java.util.Optional;

/** Refuses a transaction whose world has been dropped, even if another has taken its name. */
record WorldCheck(String world, Optional<WorldEntry> now) implements CommitCheck {
  @Override
  public void verify(CommitRequest request) {
    Buffer buffer = request.buffers().get(world);
    if (buffer != null && now.filter(entry -> entry.born() == buffer.born()).isEmpty()) {
      throw Buffer.dropped(world);
    }
  }
}
