/**
 * The database as the graph provider sees it: worlds, reads of plans, transaction buffers, commits
 * and bulk loads. It works on any engine's tables.
 */
@NullMarked
package io.dorisgraph.internal.store;

import org.jspecify.annotations.NullMarked;
