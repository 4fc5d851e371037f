/**
 * Forks, tags, diffs, merges, history and purges. The store reads and writes a world; this makes
 * and compares them.
 */
@NullMarked
package io.dorisgraph.internal.worlds;

import org.jspecify.annotations.NullMarked;
