/** The options of a request, which users set with {@code g.with(name, value)}. */
@NullMarked
package io.dorisgraph.internal.options;

import org.jspecify.annotations.NullMarked;
