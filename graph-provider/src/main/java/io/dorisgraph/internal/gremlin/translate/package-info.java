/**
 * From Gremlin's steps to a graph plan. {@link io.dorisgraph.internal.gremlin.translate.StepTable}
 * lists the steps that have a translation.
 */
@NullMarked
package io.dorisgraph.internal.gremlin.translate;

import org.jspecify.annotations.NullMarked;
