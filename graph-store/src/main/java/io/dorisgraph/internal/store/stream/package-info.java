/** The stream of commits, to which everything that holds derived data subscribes. */
@NullMarked
package io.dorisgraph.internal.store.stream;

import org.jspecify.annotations.NullMarked;
