package io.dorisgraph.internal.row;

import io.dorisgraph.internal.value.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Who made a change, as created_by and the events record it.
 *
 * @param user null where no one has logged in
 */
public record Author(@Nullable String user, @Nullable String traceId) {
  public static final Author UNKNOWN = new Author(null, null);

  /** The width of both columns in the shared tables. */
  private static final int MAX_BYTES = 64;

  public Author {
    if (user != null) {
      Texts.checkName("user's name", user, MAX_BYTES);
    }
    if (traceId != null) {
      Texts.checkName("trace id", traceId, MAX_BYTES);
    }
  }
}
