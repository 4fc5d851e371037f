/** The operators, each of which does the work of one kind of node. */
@NullMarked
package io.dorisgraph.internal.executor.operator;

import org.jspecify.annotations.NullMarked;
