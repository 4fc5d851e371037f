/** Runs plans and reads elements. It caches small results. */
@NullMarked
package io.dorisgraph.internal.store.read;

import org.jspecify.annotations.NullMarked;
