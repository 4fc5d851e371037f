/** Rewrites of a plan that keep its answer, one to a class. {@link Rewriter} runs them in order. */
@NullMarked
package io.dorisgraph.internal.sql.rewrite;

import org.jspecify.annotations.NullMarked;
