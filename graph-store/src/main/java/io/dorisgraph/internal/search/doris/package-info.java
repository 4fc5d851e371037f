/** Searches with Doris's own indexes: the statements, the checks of their hits, and the probes. */
@NullMarked
package io.dorisgraph.internal.search.doris;

import org.jspecify.annotations.NullMarked;
