/**
 * Gremlin's rules for values, as SQL expressions: testing a predicate, comparing, sorting. SQL's
 * own coercions and NULL logic never show through.
 */
@NullMarked
package io.dorisgraph.internal.lowering.scalar;

import org.jspecify.annotations.NullMarked;
