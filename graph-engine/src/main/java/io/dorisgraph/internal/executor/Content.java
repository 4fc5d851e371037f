package io.dorisgraph.internal.executor;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.graphindex.IndexPart;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the compiler knows of a row's object. It only decides which parts of the index are asked for
 * beforehand, so it may be wrong: a run that misses a part asks for it then.
 *
 * @param tables those of the elements that the object is, or holds
 * @param members of a map with known keys
 */
record Content(Set<IndexPart> tables, Map<String, Content> members) {
  static final Content PLAIN = of(List.of());
  static final Content VERTEX = of(List.of(IndexPart.VERTICES));

  static Content of(Collection<IndexPart> tables) {
    return new Content(Set.copyOf(tables), Map.of());
  }

  /**
   * It forgets what the members' own members are, or maps within maps would double its size with
   * each step.
   */
  static Content map(Map<String, Content> members) {
    Map<String, Content> flat =
        ImmutableMap.copyOf(Maps.transformValues(members, Content::somePart));
    return new Content(flat.values().stream().reduce(PLAIN, Content::or).tables, flat);
  }

  Content or(Content other) {
    Map<String, Content> all = new HashMap<>(members);
    other.members.forEach((key, member) -> all.merge(key, member, Content::or));
    return new Content(Set.copyOf(Sets.union(tables, other.tables)), all);
  }

  /** A part of the object that has no known key, such as an entry. */
  Content somePart() {
    return of(tables);
  }
}
