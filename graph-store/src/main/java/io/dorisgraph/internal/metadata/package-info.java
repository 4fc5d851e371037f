/** Immutable records that describe a database: worlds, tags, commits, views and key summaries. */
@NullMarked
package io.dorisgraph.internal.metadata;

import org.jspecify.annotations.NullMarked;
