/** The tables in DuckDB: their DDL, the statements of a commit, and views. */
@NullMarked
package io.dorisgraph.internal.layout.duckdb;

import org.jspecify.annotations.NullMarked;
