/**
 * The graph plan: what a query means, as immutable records that name no table and no TinkerPop
 * step. Start with {@link io.dorisgraph.internal.plan.Node}.
 */
@NullMarked
package io.dorisgraph.internal.plan;

import org.jspecify.annotations.NullMarked;
