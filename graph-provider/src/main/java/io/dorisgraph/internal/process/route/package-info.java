/**
 * Chains of hops and filters as values, so that the path of a view can be compared with a part of a
 * traversal.
 */
@NullMarked
package io.dorisgraph.internal.process.route;

import org.jspecify.annotations.NullMarked;
