/** The graph index: immutable arrays in memory, and what builds them and keeps them true. */
@NullMarked
package io.dorisgraph.internal.graphindex;

import org.jspecify.annotations.NullMarked;
