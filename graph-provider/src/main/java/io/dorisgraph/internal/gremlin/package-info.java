/**
 * How traversals run: the strategy that cuts a traversal into fragments for SQL, and the steps that
 * take their place. Only the packages below this one know TinkerPop's step classes.
 */
@NullMarked
package io.dorisgraph.internal.gremlin;

import org.jspecify.annotations.NullMarked;
