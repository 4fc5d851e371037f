package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The order of a builder's rows.
 *
 * @param firm how many of the keys Gremlin promises. The others only keep results in the order that
 *     users know from TinkerGraph, and give way to a hop, whose rows they would keep from merging.
 */
public record RowOrder(List<SortKey> keys, int firm) {
  public static final RowOrder NONE = new RowOrder(List.of(), 0);

  public static RowOrder by(List<SortKey> keys) {
    return NONE.then(new RowOrder(keys, keys.size()));
  }

  public static RowOrder by(Column column) {
    return by(List.of(SortKey.ascending(column)));
  }

  public static RowOrder looselyBy(Stream<Column> columns) {
    return NONE.then(new RowOrder(columns.map(SortKey::ascending).toList(), 0));
  }

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  /** This order, with its ties broken by another. */
  public RowOrder then(RowOrder next) {
    // A constant, or a key that has been sorted by once, can break no ties.
    Set<Expr> used = new HashSet<>();
    List<SortKey> all = new ArrayList<>();
    int firmKeys = 0;
    int position = 0;
    for (SortKey key : Iterables.concat(keys, next.keys)) {
      if (!(key.value() instanceof Literal) && used.add(key.value())) {
        all.add(key);
      }
      firmKeys =
          position++ < (next.firm > 0 ? keys.size() + next.firm : firm) ? all.size() : firmKeys;
    }
    return new RowOrder(List.copyOf(all), firmKeys);
  }

  /** This order, then the inner one among the rows that came from the same object. */
  public RowOrder within(Stream<Column> object, RowOrder inner) {
    return inner.isEmpty() ? this : then(looselyBy(object)).then(inner);
  }

  public RowOrder firmPart() {
    return new RowOrder(keys.subList(0, firm), firm);
  }

  public RowOrder reversed() {
    return new RowOrder(
        keys.stream().map(key -> new SortKey(key.value(), !key.descending())).toList(), firm);
  }
}
