/**
 * Property values and their stored form: plain JSON that any SQL can read, and beside it what is
 * needed to get the exact Java values back.
 */
@NullMarked
package io.dorisgraph.internal.value;

import org.jspecify.annotations.NullMarked;
