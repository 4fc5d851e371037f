/** The exception that DorisGraph throws, and its stable codes. Both are public API. */
@NullMarked
package io.dorisgraph.error;

import org.jspecify.annotations.NullMarked;
