package io.dorisgraph.internal.check;

import static java.util.stream.Collectors.joining;

import io.dorisgraph.internal.load.Loader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parts that write so many rows that they reach Doris through Stream Load. */
record BulkWrites(MirroredWorld mirror, String world) {
  private static final int VERTICES = 1_100;
  private static final int EDGES = 50;

  void commit(RandomValues randomValues) {
    Rows rows = new Rows();
    for (int i = 0; i < VERTICES; i++) {
      rows.vertex("bulk" + i, "bulk", values(randomValues, i));
    }
    mirror.commit(rows);
    ask(randomValues, "bulk");
  }

  void load(RandomValues randomValues, Path folder) {
    Rows rows = new Rows();
    List<String> vertices = new ArrayList<>();
    vertices.add(
        "~id,~label,%s:String,%s:Int,%s:Double"
            .formatted(Key.TEXT.stored(), Key.INT.stored(), Key.REAL.stored()));
    for (int i = 0; i < VERTICES; i++) {
      Map<Key, Object> values = values(randomValues, i);
      rows.vertex("loaded" + i, "loaded", values);
      vertices.add(
          Stream.of(Key.TEXT, Key.INT, Key.REAL)
              .map(key -> '"' + String.valueOf(values.get(key)).replace("\"", "\"\"") + '"')
              .collect(joining(",", "loaded" + i + ",loaded,", "")));
    }
    List<String> edges = new ArrayList<>(List.of("~id,~label,~from,~to"));
    for (int i = 0; i < EDGES; i++) {
      String from = "loaded" + randomValues.below(VERTICES);
      String to = i == 0 ? "v0" : "loaded" + randomValues.below(VERTICES);
      rows.edge("link" + i, "link", from, to, Map.of());
      edges.add(String.join(",", "link" + i, "link", from, to));
    }
    try {
      Loader.load(
          mirror.checker().store(),
          world,
          List.of(
              Files.write(folder.resolve("vertices.csv"), vertices),
              Files.write(folder.resolve("edges.csv"), edges)),
          Loader.Listener.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    mirror.assume(rows);
    ask(randomValues, "loaded");
    mirror.ask(randomValues, "g.E().hasLabel('link').elementMap()");
  }

  private void ask(RandomValues randomValues, String label) {
    String all = "g.V().hasLabel('" + label + "')";
    mirror.ask(
        randomValues,
        all + ".elementMap()",
        all + ".has(@int, gte(100)).groupCount().by(@text)",
        all + ".has(@real, $real).values(@int).sum()");
  }

  private static Map<Key, Object> values(RandomValues randomValues, int number) {
    return Map.of(
        Key.TEXT,
        randomValues.pick(Key.TEXT.pool()),
        Key.INT,
        number,
        Key.REAL,
        randomValues.pick(Key.REAL.pool()));
  }
}
