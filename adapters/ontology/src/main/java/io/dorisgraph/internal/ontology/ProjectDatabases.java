package io.dorisgraph.internal.ontology;

import io.dorisgraph.internal.adapter.ProjectName;
import java.util.Map;

/** Finds and creates the projects' databases. Each is named by {@link ProjectName#identifier}. */
interface ProjectDatabases extends AutoCloseable {
  boolean has(String database);

  /** Sets up one that is not there. */
  void make(String database);

  /** What a graph needs to open one. */
  Map<String, String> settings(String database);

  @Override
  default void close() {}
}
