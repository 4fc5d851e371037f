/** What a query means, once its names have been resolved. */
@NullMarked
package io.dorisgraph.internal.cypher.logical;

import org.jspecify.annotations.NullMarked;
