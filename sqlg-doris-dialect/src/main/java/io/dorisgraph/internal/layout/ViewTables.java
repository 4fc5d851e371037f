package io.dorisgraph.internal.layout;

import java.util.Map;

/** Where an engine keeps the rows of path views. The names are DorisGraph's own, never a user's. */
public interface ViewTables {
  String PREFIX = "graph_view_";

  /**
   * Makes the table hold the query's rows, all at once. One that exists was made with the same
   * query.
   */
  void build(String table, String query, boolean exists);

  void drop(String table);

  /** Each table, and whether it is known that no other program has written since it was built. */
  Map<String, Boolean> list();
}
