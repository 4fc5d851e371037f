/** Where results wait for their reader. */
@NullMarked
package io.dorisgraph.internal.spool;

import org.jspecify.annotations.NullMarked;
