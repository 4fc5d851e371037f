package io.dorisgraph.suites;

import io.dorisgraph.DorisGraph;

/** TinkerPop's scenarios on the graph index. */
class GherkinOnIndexTest extends GherkinTest {
  GherkinOnIndexTest() {
    settings.clearProperty(DorisGraph.CACHE_MEGABYTES);
    settings.setProperty(DorisGraph.EXECUTOR, "memory");
  }
}
