/** Says whether something that was read or built earlier is still true. */
@NullMarked
package io.dorisgraph.internal.store.freshness;

import org.jspecify.annotations.NullMarked;
