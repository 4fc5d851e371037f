/** The cache that processes share, and the keys under which reads are kept in it. */
@NullMarked
package io.dorisgraph.internal.store.cache;

import org.jspecify.annotations.NullMarked;
