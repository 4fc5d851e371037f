package io.dorisgraph.access;

/** What a user may do in a world. Each role includes those before it. */
public enum Role {
  /** Nothing, not even learn whether the world exists. */
  NONE,
  /** Read, and list or cancel the user's own queries. */
  READER,
  /** Change vertices and edges, and refresh views. */
  WRITER,
  /**
   * Make and drop views and indexes. An admin of all a graph's worlds may also back it up, and list
   * or cancel anyone's queries.
   */
  ADMIN;

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }
}
