package io.dorisgraph.internal.store;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Values;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sense in which two elements are the same one: vertices by their values under some keys, and
 * edges by their label and ends.
 *
 * @param label null for any
 */
public record MatchKey(Entity entity, @Nullable String label, List<String> keys) {
  public static final MatchKey PARALLEL_EDGES = new MatchKey(Entity.EDGE, null, List.of());

  /** What two rows have in common if they are alike. */
  record Value(MatchKey matchKey, List<String> values) {
    /** Stands for the mark, in eight bytes, where there may be millions. */
    long fingerprint() {
      Hasher hasher = Hashing.murmur3_128().newHasher().putUnencodedChars(matchKey.toString());
      values.forEach(value -> hasher.putInt(value.length()).putUnencodedChars(value));
      return hasher.hash().asLong();
    }
  }

  /**
   * One mark for each choice among the values of multi-properties. As in SQL, a row that lacks a
   * key, or has null there, is like no other.
   */
  Set<Value> valuesOf(@Nullable ElementRow row) {
    if (row == null || row.entity() != entity || (label != null && !label.equals(row.label()))) {
      return Set.of();
    } else if (row instanceof EdgeRow edge) {
      return Set.of(new Value(this, List.of(edge.label(), edge.source().id(), edge.target().id())));
    }
    List<Set<String>> choices =
        Lists.transform(
            keys, key -> values(row, key).map(Values::identity).collect(Collectors.toSet()));
    return Sets.cartesianProduct(choices).stream()
        .map(values -> new Value(this, List.copyOf(values)))
        .collect(Collectors.toSet());
  }

  /** The marks that a change gives its element. */
  Set<Value> gainedBy(Change change) {
    return Sets.difference(valuesOf(change.after()), valuesOf(change.before()));
  }

  /** The values under a key that can equal another. */
  static Stream<Object> values(ElementRow row, String key) {
    return row.attributes().get(key).stream()
        .flatMap(property -> Stream.ofNullable(property.value()))
        .filter(value -> !(value instanceof Number number && Double.isNaN(number.doubleValue())));
  }

  static MatchKey of(UniqueKey index) {
    return new MatchKey(Entity.VERTEX, index.label(), index.keys());
  }
}
