/**
 * What an index is: its settings, and what it asks of a vertex. Nothing here talks to an engine.
 */
@NullMarked
package io.dorisgraph.internal.index;

import org.jspecify.annotations.NullMarked;
