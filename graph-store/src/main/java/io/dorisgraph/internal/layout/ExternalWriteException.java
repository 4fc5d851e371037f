package io.dorisgraph.internal.layout;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Map;

/** Another program has written a row that a commit was planned on. The commit was rolled back. */
public final class ExternalWriteException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final String world;
  private final Entity entity;
  private final String id;

  public ExternalWriteException(String world, Entity entity, String id) {
    this.world = world;
    this.entity = entity;
    this.id = id;
  }

  /** Whether one of these changes, which are by world, is to that row. */
  public boolean concerns(Map<String, List<Change>> changes) {
    return changes.getOrDefault(world, List.of()).stream()
        .anyMatch(change -> change.entity() == entity && change.id().equals(id));
  }

  public DorisGraphException asConflict() {
    return new DorisGraphException(
        ErrorCode.WRITE_CONFLICT,
        "another program has just written or removed the %s %s; nothing was written, so run this again"
            .formatted(entity.noun(), Texts.quote(id)));
  }
}
