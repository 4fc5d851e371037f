/** What is held in memory of the worlds, keys, indexes and views of a database. */
@NullMarked
package io.dorisgraph.internal.store.catalog;

import org.jspecify.annotations.NullMarked;
