/**
 * Makes, refreshes and suggests path views. Whether a statement reads one is up to the rule {@code
 * UseView}. {@code ViewTracker} offers them to it, and {@code ViewCatalog} knows whether they are
 * fresh.
 */
@NullMarked
package io.dorisgraph.internal.views;

import org.jspecify.annotations.NullMarked;
