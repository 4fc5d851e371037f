/**
 * Vertices and edges as rows, and the tables and columns that hold them. Nothing here talks to an
 * engine.
 */
@NullMarked
package io.dorisgraph.internal.row;

import org.jspecify.annotations.NullMarked;
