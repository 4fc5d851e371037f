/**
 * From a rewritten plan to one SQL statement, in a dialect. Each stage of the plan becomes a named
 * subquery, so that the statement reads from top to bottom.
 */
@NullMarked
package io.dorisgraph.internal.sql.render;

import org.jspecify.annotations.NullMarked;
