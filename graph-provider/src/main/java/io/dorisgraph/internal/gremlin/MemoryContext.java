package io.dorisgraph.internal.gremlin;

import io.dorisgraph.internal.executor.MemoryExecutor;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.settings.ExecutorPolicy;
import io.dorisgraph.internal.structure.IndexAccess;
import io.dorisgraph.internal.structure.Workspace;

/** What a {@link MemoryStep} runs with, and what it needs to run as SQL after all. */
record MemoryContext(
    IndexAccess index, MemoryExecutor executor, FragmentContext sql, Options options) {
  Workspace workspace() {
    return index.workspace();
  }

  /** Whether it may turn to SQL for speed alone. */
  boolean choosesByCost() {
    return index.policy() == ExecutorPolicy.AUTO;
  }
}
