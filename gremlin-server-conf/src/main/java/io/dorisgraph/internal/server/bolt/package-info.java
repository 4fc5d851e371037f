/** Bolt, the protocol of Neo4j's drivers, on the server's own requests. */
@NullMarked
package io.dorisgraph.internal.server.bolt;

import org.jspecify.annotations.NullMarked;
