/** A query as it was written, and the reading of its text. */
@NullMarked
package io.dorisgraph.internal.cypher.syntax;

import org.jspecify.annotations.NullMarked;
