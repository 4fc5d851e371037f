/** Graph sources, which tell the lowering in which relations and columns a graph is stored. */
@NullMarked
package io.dorisgraph.internal.source;

import org.jspecify.annotations.NullMarked;
