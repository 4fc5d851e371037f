package io.dorisgraph.internal.store.transaction;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.JoinedLabels;
import io.dorisgraph.internal.value.Values;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What makes two elements the same one, for an upsert or a unique key: for vertices their values
 * under some keys, and for edges their label and ends.
 *
 * @param label null for any label. It also stands for those that join it with others.
 */
public record MatchKey(Entity entity, @Nullable String label, List<String> keys) {
  public static final MatchKey PARALLEL_EDGES = new MatchKey(Entity.EDGE, null, List.of());

  /** What two rows have in common if they are alike. */
  public record Value(MatchKey matchKey, List<String> values) {
    /** An eight-byte hash, for when there are too many values to hold. */
    public long fingerprint() {
      Hasher hasher = Hashing.murmur3_128().newHasher().putUnencodedChars(matchKey.toString());
      values.forEach(value -> hasher.putInt(value.length()).putUnencodedChars(value));
      return hasher.hash().asLong();
    }
  }

  /**
   * One key value for each choice among the values of multi-properties. As in SQL, a row that lacks
   * a key, or has null there, is like no other.
   */
  public Set<Value> valuesOf(@Nullable ElementRow row) {
    if (row == null
        || row.entity() != entity
        || (label != null && !JoinedLabels.includes(row.label(), label))) {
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

  /** The key values that a change gives its element. */
  public Set<Value> gainedBy(Change change) {
    return Sets.difference(valuesOf(change.after()), valuesOf(change.before()));
  }

  /** The values under a key that can equal another. */
  public static Stream<Object> values(ElementRow row, String key) {
    return row.attributes().get(key).stream()
        .flatMap(property -> Stream.ofNullable(property.value()))
        .filter(value -> !(value instanceof Number number && Double.isNaN(number.doubleValue())));
  }

  public static MatchKey of(UniqueKey index) {
    return new MatchKey(Entity.VERTEX, index.label(), index.keys());
  }
}
