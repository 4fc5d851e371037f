/**
 * What an engine provides: {@link Tables}, the rows and commits that it writes, its features, and
 * the policy for its kind of writers.
 */
@NullMarked
package io.dorisgraph.internal.layout;

import org.jspecify.annotations.NullMarked;
