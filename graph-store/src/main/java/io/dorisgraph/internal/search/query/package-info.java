/** What a search asks for, and the hits that it gives. */
@NullMarked
package io.dorisgraph.internal.search.query;

import org.jspecify.annotations.NullMarked;
