package io.dorisgraph.internal.process.pipeline;

import java.util.Set;

/**
 * What a child traversal reads of its traverser, besides the current object.
 *
 * @param labels those that it reads or sets
 */
public record Needs(Set<String> labels, boolean path, boolean sack) {
  public static final Needs NOTHING = new Needs(Set.of(), false, false);
}
