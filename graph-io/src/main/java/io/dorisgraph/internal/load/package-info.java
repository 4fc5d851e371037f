/**
 * Loading files into a world, and saying which rows could not be. The store does the staging and
 * the commit.
 */
@NullMarked
package io.dorisgraph.internal.load;

import org.jspecify.annotations.NullMarked;
