package io.dorisgraph.internal.cypher.runtime;

import com.google.common.base.CaseFormat;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Counts what a query has written. */
public final class Changes {
  /** Each is named as Neo4j's drivers know it. */
  public enum Counter {
    NODES_CREATED,
    NODES_DELETED,
    RELATIONSHIPS_CREATED,
    RELATIONSHIPS_DELETED,
    PROPERTIES_SET,
    LABELS_ADDED,
    LABELS_REMOVED
  }

  private final Multiset<Counter> counts = EnumMultiset.create(Counter.class);

  /**
   * The keys that have got another value since MERGE last looked. A label counts as the empty key.
   */
  final Set<String> keys = new HashSet<>();

  /** Those that are not 0, under names such as {@code nodes-created}. */
  public Map<String, Long> counts() {
    Map<String, Long> named = new LinkedHashMap<>();
    counts.forEachEntry(
        (counter, count) ->
            named.put(
                CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, counter.name()),
                (long) count));
    return named;
  }

  void add(Counter counter, int count) {
    counts.add(counter, count);
  }
}
