/** Cypher's values, how they compare, and its errors. */
@NullMarked
package io.dorisgraph.internal.cypher.value;

import org.jspecify.annotations.NullMarked;
