/**
 * From a run of Gremlin steps to a relational plan. Each family of steps is one class, which adds
 * to a {@link io.dorisgraph.internal.process.pipeline.Pipeline}.
 */
@NullMarked
package io.dorisgraph.internal.process.compile;

import org.jspecify.annotations.NullMarked;
