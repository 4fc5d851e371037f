/**
 * What there is to know about TinkerPop's steps in general, and the steps that DorisGraph adds to a
 * traversal.
 */
@NullMarked
package io.dorisgraph.internal.gremlin.step;

import org.jspecify.annotations.NullMarked;
