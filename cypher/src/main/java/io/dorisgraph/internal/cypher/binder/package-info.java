/** Resolves the names in a query, and refuses one that cannot be right. */
@NullMarked
package io.dorisgraph.internal.cypher.binder;

import org.jspecify.annotations.NullMarked;
