package io.dorisgraph.internal.context;

import io.dorisgraph.access.Role;

/** What one user may do. */
public interface Roles {
  /** The least role in any world of a graph. */
  Role role(String graph);

  Role role(String graph, String world);
}
