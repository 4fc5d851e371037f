/**
 * Traversers as rows of a plan, and the ways in which steps nest: children, branches, reductions
 * and collections. It knows no step; those are in {@code process.compile}.
 */
@NullMarked
package io.dorisgraph.internal.process.pipeline;

import org.jspecify.annotations.NullMarked;
