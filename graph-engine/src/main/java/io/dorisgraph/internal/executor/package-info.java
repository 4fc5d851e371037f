/** Runs graph plans on the graph index. It compiles them to the operators of the packages below. */
@NullMarked
package io.dorisgraph.internal.executor;

import org.jspecify.annotations.NullMarked;
