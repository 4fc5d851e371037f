/**
 * Turns a graph query into a statement: picks views, lowers and renders, and keeps the result for
 * other queries of the same shape.
 */
@NullMarked
package io.dorisgraph.internal.planner;

import org.jspecify.annotations.NullMarked;
