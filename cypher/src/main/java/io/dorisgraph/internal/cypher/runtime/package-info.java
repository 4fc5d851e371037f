/** Operators for what no graph plan does. They take turns to fill the slots of one row. */
@NullMarked
package io.dorisgraph.internal.cypher.runtime;

import org.jspecify.annotations.NullMarked;
