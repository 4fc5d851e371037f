/**
 * Connects to a Doris cluster: its URL, its front ends, session variables, and the probes of what
 * it can do.
 */
@NullMarked
package io.dorisgraph.internal.sql.connection.doris;

import org.jspecify.annotations.NullMarked;
