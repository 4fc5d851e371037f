/**
 * Runs finished SQL on either engine: the connection pool, streamed results, retries and
 * cancellation.
 */
@NullMarked
package io.dorisgraph.internal.sql.connection;

import org.jspecify.annotations.NullMarked;
