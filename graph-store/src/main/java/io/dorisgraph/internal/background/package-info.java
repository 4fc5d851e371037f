/** The scheduler that runs all background work of an open database. */
@NullMarked
package io.dorisgraph.internal.background;

import org.jspecify.annotations.NullMarked;
