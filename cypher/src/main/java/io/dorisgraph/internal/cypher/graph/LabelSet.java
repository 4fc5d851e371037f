package io.dorisgraph.internal.cypher.graph;

import java.util.Set;

/** Some of Gremlin's labels, or else all but those. */
public record LabelSet(Set<String> labels, boolean isComplement) {
  public static final LabelSet ALL = new LabelSet(Set.of(), true);

  public boolean contains(String label) {
    return labels.contains(label) != isComplement;
  }

  public boolean isDisjointFrom(LabelSet other) {
    return isComplement
        ? !other.isComplement && other.isDisjointFrom(this)
        : labels.stream().noneMatch(other::contains);
  }
}
