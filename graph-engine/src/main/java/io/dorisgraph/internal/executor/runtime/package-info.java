/** What all operators share: how rows are passed on, and the state of one run. */
@NullMarked
package io.dorisgraph.internal.executor.runtime;

import org.jspecify.annotations.NullMarked;
