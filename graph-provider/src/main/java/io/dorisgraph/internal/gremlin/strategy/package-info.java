/** Changes and checks of a traversal's steps that hold whether they run as SQL or in the JVM. */
@NullMarked
package io.dorisgraph.internal.gremlin.strategy;

import org.jspecify.annotations.NullMarked;
