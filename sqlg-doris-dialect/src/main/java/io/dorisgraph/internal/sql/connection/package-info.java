/**
 * Running statements: the connection pool, streamed results, cancellation and the embedded engine's
 * files. It takes finished SQL.
 */
@NullMarked
package io.dorisgraph.internal.sql.connection;

import org.jspecify.annotations.NullMarked;
