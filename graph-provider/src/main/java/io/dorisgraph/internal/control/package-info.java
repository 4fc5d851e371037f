/** The requests under way, which can be listed and stopped, and the purging of old history. */
@NullMarked
package io.dorisgraph.internal.control;

import org.jspecify.annotations.NullMarked;
