/**
 * Writing a world to files, in each format that can be loaded. Elements stream, and a file has its
 * name only once it is whole.
 */
@NullMarked
package io.dorisgraph.internal.export;

import org.jspecify.annotations.NullMarked;
