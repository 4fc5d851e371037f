/** Creates, rebuilds and drops indexes. */
@NullMarked
package io.dorisgraph.internal.store.index;

import org.jspecify.annotations.NullMarked;
