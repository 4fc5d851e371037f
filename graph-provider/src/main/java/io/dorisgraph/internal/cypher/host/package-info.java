/**
 * Runs Cypher on a world: picks the executor, and lends a query the world's elements and its
 * transaction.
 */
@NullMarked
package io.dorisgraph.internal.cypher.host;

import org.jspecify.annotations.NullMarked;
