package io.dorisgraph.internal.sql.connection;

import java.time.Duration;

/**
 * How much one graph asks of Doris.
 *
 * @param patience how long a request waits for a failover, or for a free connection on Doris
 */
public record ConnectionLimits(int maxConnections, Duration patience) {
  public static final String MAX_CONNECTIONS = "dorisgraph.maxConnections";

  /** A load reads two results side by side while it stages rows and commits. */
  public static final int FEWEST_CONNECTIONS = 4;

  public static final ConnectionLimits DEFAULT = new ConnectionLimits(64, Duration.ofMinutes(1));
}
