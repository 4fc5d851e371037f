/** Opens an embedded DuckDB on the files of a data folder. */
@NullMarked
package io.dorisgraph.internal.sql.connection.duckdb;

import org.jspecify.annotations.NullMarked;
