package io.dorisgraph.jsr223;

import io.dorisgraph.DorisGraph;
import org.apache.tinkerpop.gremlin.jsr223.AbstractGremlinPlugin;
import org.apache.tinkerpop.gremlin.jsr223.DefaultImportCustomizer;

/** Imports {@link DorisGraph} into a Gremlin Console: {@code :plugin use dorisgraph}. */
public final class DorisGraphGremlinPlugin extends AbstractGremlinPlugin {
  public DorisGraphGremlinPlugin() {
    super("dorisgraph", DefaultImportCustomizer.build().addClassImports(DorisGraph.class).create());
  }

  /** A Gremlin Server calls this for a plugin that its YAML file lists. */
  public static DorisGraphGremlinPlugin instance() {
    return new DorisGraphGremlinPlugin();
  }
}
