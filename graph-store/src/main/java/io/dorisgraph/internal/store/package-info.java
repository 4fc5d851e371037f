/** {@link Store} opens a database, and wires the packages below this one together. */
@NullMarked
package io.dorisgraph.internal.store;

import org.jspecify.annotations.NullMarked;
