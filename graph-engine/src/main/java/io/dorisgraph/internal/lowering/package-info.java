/**
 * From a graph plan to a relational plan. {@link io.dorisgraph.internal.lowering.NodeLowering} says
 * which class lowers each kind of node.
 */
@NullMarked
package io.dorisgraph.internal.lowering;

import org.jspecify.annotations.NullMarked;
