/**
 * Ranks vertices by text or by vector: on Doris with its own indexes, and otherwise with Lucene,
 * whose files can always be made again from the tables.
 */
@NullMarked
package io.dorisgraph.internal.search;

import org.jspecify.annotations.NullMarked;
