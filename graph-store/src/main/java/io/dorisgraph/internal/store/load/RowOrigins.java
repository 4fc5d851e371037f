package io.dorisgraph.internal.store.load;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Field;

/** Says where the rows of a load came from. Each has an origin: a distinct number, not negative. */
public interface RowOrigins {
  /** Says where a field of a row came from. */
  String describe(long origin, Field field);

  /** Whether the row has a label of its own, and not a default that an update may ignore. */
  default boolean namesLabel(long origin) {
    return true;
  }

  default boolean areInOneFile(long origin, long other) {
    return true;
  }

  default SetKeys setKeys(long origin) {
    return SetKeys.NONE;
  }

  /** Whether any row has {@link #setKeys}. */
  default boolean hasSetKeys() {
    return false;
  }

  default DorisGraphException refusal(ErrorCode code, long origin, Field field, String problem) {
    return new DorisGraphException(
        code, describe(origin, field) + ": " + problem + "; nothing was loaded");
  }
}
