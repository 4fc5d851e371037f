/** The checks that can refuse a commit: conflicts, lost updates and unique keys. */
@NullMarked
package io.dorisgraph.internal.store.check;

import org.jspecify.annotations.NullMarked;
