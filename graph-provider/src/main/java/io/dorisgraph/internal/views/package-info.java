/**
 * Makes, refreshes and suggests path views. Whether a statement reads one is up to the rule {@code
 * UseView}.
 */
@NullMarked
package io.dorisgraph.internal.views;

import org.jspecify.annotations.NullMarked;
