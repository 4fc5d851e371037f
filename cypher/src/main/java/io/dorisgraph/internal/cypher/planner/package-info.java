/** Orders patterns by cost, translates them to graph plans, and picks operators for the rest. */
@NullMarked
package io.dorisgraph.internal.cypher.planner;

import org.jspecify.annotations.NullMarked;
