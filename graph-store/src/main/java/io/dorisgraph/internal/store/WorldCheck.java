package io.dorisgraph.internal.store;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Texts;
import java.util.Optional;

/** Refuses a transaction whose world has been dropped, even if another has taken its name. */
record WorldCheck(String world, Optional<WorldEntry> now) implements CommitCheck {
  @Override
  public void verify(CommitRequest request) {
    Buffer buffer = request.buffers().get(world);
    if (buffer != null && now.filter(entry -> entry.born() == buffer.born()).isEmpty()) {
      throw dropped(world);
    }
  }

  static DorisGraphException dropped(String world) {
    return new DorisGraphException(
        ErrorCode.WORLD_NOT_FOUND,
        "the world %s has been dropped since this transaction wrote to it; nothing was written"
            .formatted(Texts.quote(world)));
  }
}
