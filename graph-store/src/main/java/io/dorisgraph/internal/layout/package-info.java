/**
 * The tables, and how rows get into them. {@link Tables} is what an engine must provide for
 * writing; reading needs only a dialect.
 */
@NullMarked
package io.dorisgraph.internal.layout;

import org.jspecify.annotations.NullMarked;
