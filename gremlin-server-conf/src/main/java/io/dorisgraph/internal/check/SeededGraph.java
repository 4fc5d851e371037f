package io.dorisgraph.internal.check;

import com.google.common.collect.ImmutableList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The graph that the traversals read. Each value of each key occurs, and each key is missing. */
final class SeededGraph {
  static final ImmutableList<String> IDS =
      Stream.concat(
              Stream.of("V1", "v1 ", "007", "7", "o'hara", "a\\b", "é"),
              IntStream.range(0, 25).mapToObj(i -> "v" + i))
          .collect(ImmutableList.toImmutableList());

  private static final int EDGES = 80;
  private static final int WITHOUT_KEY = 4;

  private SeededGraph() {}

  static Rows draw(RandomValues randomValues) {
    List<Map<Key, Object>> values =
        Stream.<Map<Key, Object>>generate(() -> new EnumMap<>(Key.class))
            .limit(IDS.size())
            .toList();
    for (Key key : EnumSet.complementOf(EnumSet.of(Key.VECTOR))) {
      List<Map<Key, Object>> owners =
          randomValues.shuffled(values).subList(WITHOUT_KEY, IDS.size());
      List<Object> pool = randomValues.shuffled(key.pool());
      for (int i = 0; i < owners.size(); i++) {
        owners.get(i).put(key, pool.get(i % pool.size()));
      }
    }
    Rows rows = new Rows();
    for (int i = 0; i < IDS.size(); i++) {
      rows.vertex(IDS.get(i), i % 3 == 0 ? "thing" : "person", values.get(i));
    }
    for (int i = 0; i < EDGES; i++) {
      String from = IDS.get(i % IDS.size());
      rows.edge(
          "e" + i,
          randomValues.pick(List.of("knows", "knows", "likes")),
          from,
          i == 0 ? from : randomValues.pick(IDS),
          // Sums of quarters are exact in any order.
          Map.of(
              Key.INT,
              1 + randomValues.below(9),
              Key.REAL,
              randomValues.below(40) / 4.0,
              Key.TEXT,
              randomValues.pick(Key.TEXT.pool())));
    }
    return rows;
  }
}
