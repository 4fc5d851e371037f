/** Expressions and conditions, as functions of one row. */
@NullMarked
package io.dorisgraph.internal.executor.function;

import org.jspecify.annotations.NullMarked;
