/** Lucene indexes, and how they are kept in step with the tables. */
@NullMarked
package io.dorisgraph.internal.search.lucene;

import org.jspecify.annotations.NullMarked;
