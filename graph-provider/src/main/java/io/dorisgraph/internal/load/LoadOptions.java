package io.dorisgraph.internal.load;

import io.dorisgraph.internal.input.ReadOptions;
import io.dorisgraph.internal.store.LoadPolicy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to load.
 *
 * @param rejects where bad rows are written so that the rest can load, or null if one is to fail
 *     all
 */
public record LoadOptions(
    ReadOptions reading,
    LoadPolicy.OnDuplicate onDuplicate,
    boolean dryRun,
    @Nullable Path rejects) {
  public static final LoadOptions DEFAULT =
      new LoadOptions(ReadOptions.DEFAULT, LoadPolicy.OnDuplicate.FAIL, false, null);
}
