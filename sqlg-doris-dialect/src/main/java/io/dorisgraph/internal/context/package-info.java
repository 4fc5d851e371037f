/** The query context: whom a request works for, and where its statements are recorded. */
@NullMarked
package io.dorisgraph.internal.context;

import org.jspecify.annotations.NullMarked;
