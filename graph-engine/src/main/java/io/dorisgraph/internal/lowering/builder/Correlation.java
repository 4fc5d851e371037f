package io.dorisgraph.internal.lowering.builder;

import java.util.Set;

/**
 * What a subplan reads of the row that it starts from, besides the current object.
 *
 * @param labels those that it reads or sets
 */
public record Correlation(Set<String> labels, boolean path, boolean sack) {
  public static final Correlation NONE = new Correlation(Set.of(), false, false);
}
