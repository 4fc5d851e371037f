/** Reads and writes Parquet files. */
@NullMarked
package io.dorisgraph.internal.parquet;

import org.jspecify.annotations.NullMarked;
