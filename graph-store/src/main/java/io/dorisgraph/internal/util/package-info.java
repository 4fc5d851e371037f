/** Small helpers for futures and iterators. They know nothing of graphs. */
@NullMarked
package io.dorisgraph.internal.util;

import org.jspecify.annotations.NullMarked;
