/** A transaction's uncommitted changes, and the form in which they are stored. */
@NullMarked
package io.dorisgraph.internal.store.transaction;

import org.jspecify.annotations.NullMarked;
