/** What a traverser holds, as columns of a plan, and how to get the Java object back from a row. */
@NullMarked
package io.dorisgraph.internal.lowering.shape;

import org.jspecify.annotations.NullMarked;
