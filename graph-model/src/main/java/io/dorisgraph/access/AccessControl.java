package io.dorisgraph.access;

/**
 * A server's users and their roles. Many threads call it at once, and they may block. A role is
 * asked for again in each request, so a change takes effect on connections that are open.
 */
public interface AccessControl {
  /**
   * Called for each request, and every few seconds for each open connection, so one that is slow
   * should remember its answers for a time. A connection ends once its password is refused.
   */
  boolean authenticate(String user, String password);

  /**
   * The role that the user has in every world of a graph: the least, if they differ.
   *
   * @param graph the name of its traversal source, such as {@code g}
   */
  Role role(String user, String graph);

  /** The user's role in one world. */
  default Role role(String user, String graph, String world) {
    return role(user, graph);
  }
}
