/**
 * The tables on Doris: their DDL, the statements of a commit, Stream Load, views and vector tables.
 */
@NullMarked
package io.dorisgraph.internal.layout.doris;

import org.jspecify.annotations.NullMarked;
