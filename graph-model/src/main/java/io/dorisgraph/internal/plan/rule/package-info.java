/**
 * The rules that rewrite a graph plan. Each is one class, and {@link
 * io.dorisgraph.internal.plan.rule.Optimizer} lists them.
 */
@NullMarked
package io.dorisgraph.internal.plan.rule;

import org.jspecify.annotations.NullMarked;
