package io.dorisgraph.internal.search.query;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The vertices among which a search ranks.
 *
 * @param labels none for any
 * @param equalities a value that they must have under each key
 * @param ids null for any
 */
public record Scope(Set<String> labels, Map<String, Object> equalities, @Nullable Set<String> ids) {
  public static final Scope ALL = new Scope(Set.of(), Map.of(), null);

  public Scope among(Set<String> otherIds) {
    return new Scope(labels, equalities, otherIds);
  }
}
