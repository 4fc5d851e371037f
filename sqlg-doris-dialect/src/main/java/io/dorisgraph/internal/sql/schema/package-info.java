/**
 * Reads what a database consists of: its columns, its format and the names of its worlds. The store
 * and stock Sqlg share this.
 */
@NullMarked
package io.dorisgraph.internal.sql.schema;

import org.jspecify.annotations.NullMarked;
