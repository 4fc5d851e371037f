package io.dorisgraph.internal.files;

import io.dorisgraph.internal.load.LoadOptions.OnMissingEnd;
import io.dorisgraph.internal.store.load.LoadPolicy.OnDuplicate;
import picocli.CommandLine.Option;

/** The options that say what becomes of rows that do not simply add an element. */
public final class PolicyFlags {
  @Option(
      names = "--on-duplicate",
      paramLabel = "ACTION",
      description = "fail (the default), update or skip: what to do with an id that is taken.")
  public OnDuplicate onDuplicate = OnDuplicate.FAIL;

  @Option(
      names = "--on-missing-end",
      paramLabel = "ACTION",
      description =
          "auto (the default), create or fail: what to do with an end that is no vertex. auto creates it if the load has only edges, and they are a plain edge list or the world is empty.")
  public OnMissingEnd onMissingEnd = OnMissingEnd.AUTO;
}
