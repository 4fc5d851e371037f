package io.dorisgraph.internal.layout;

import java.util.Map;

/** Where an engine keeps the rows of path views. The names are DorisGraph's own, never a user's. */
public interface ViewTables {
  String PREFIX = "graph_view_";

  /** Makes a new table of the query's rows, and returns once they can be read. It never changes. */
  void build(String table, String query);

  /**
   * Tries whether {@link #list} shows a write of another program at once. Gives false only if it
   * was seen to miss one, and throws WRITE_CONFLICT if the trial has shown neither.
   *
   * @param scratch a name for a table that is dropped again
   */
  boolean noticesWrites(String scratch);

  void drop(String table);

  /** Each table, and whether it is known that no other program has written since it was built. */
  Map<String, Boolean> list();
}
