package io.dorisgraph.internal.sql.connection.doris;

import java.util.UUID;

/** A name for a session, by which any front end can kill the statement that it runs. */
record TraceId(String name) {
  static final String VARIABLE = "session_context";

  static TraceId next() {
    return new TraceId("dorisgraph_" + UUID.randomUUID());
  }

  static boolean worksWith(SessionVariables variables) {
    return variables.canSet(VARIABLE)
        && variables
            .version()
            .filter(
                version ->
                    version.major() == 2 ? version.isAtLeast(2, 1, 11) : version.isAtLeast(3, 0, 7))
            .isPresent();
  }

  /** The value of {@link #VARIABLE} that gives a session this name. */
  String literal() {
    return "'trace_id:" + name + "'";
  }

  String kill() {
    return "KILL QUERY '" + name + "'";
  }
}
