package io.dorisgraph.internal.layout;

import java.util.Map;

/** Where an engine keeps the rows of path views. The names are DorisGraph's own, never a user's. */
public interface ViewTables {

  /** Makes a new table of the query's rows, and returns once they can be read. It never changes. */
  void build(String table, String query);

  /**
   * Tries whether {@link #list} shows a write of another program at once. Returns false only if it
   * was seen to miss one, and throws WRITE_CONFLICT if the probe has shown neither.
   *
   * @param scratch a name for a table that is dropped again
   */
  boolean noticesWrites(String scratch);

  /** Whether a finished table always has a row, so that an empty one is not yet readable. */
  boolean hasEndMark();

  void drop(String table);

  /** Each table, and whether it is known that no other program has written since it was built. */
  Map<String, Boolean> list();
}
