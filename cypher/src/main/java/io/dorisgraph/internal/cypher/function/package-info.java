/** Cypher's functions, its operators on values, and its aggregates. */
@NullMarked
package io.dorisgraph.internal.cypher.function;

import org.jspecify.annotations.NullMarked;
