/** Bulk loads: staging rows, resolving duplicates, and publishing them in one commit. */
@NullMarked
package io.dorisgraph.internal.store.load;

import org.jspecify.annotations.NullMarked;
