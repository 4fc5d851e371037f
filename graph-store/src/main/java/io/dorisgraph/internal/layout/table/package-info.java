/** The statements on each stored table that are the same for both engines. */
@NullMarked
package io.dorisgraph.internal.layout.table;

import org.jspecify.annotations.NullMarked;
