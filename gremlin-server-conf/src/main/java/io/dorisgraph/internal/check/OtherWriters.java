package io.dorisgraph.internal.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.DorisServices;
import io.dorisgraph.internal.index.TextIndex;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The part on rows that plain SQL writes. They have no exact values, so every answer rests on the
 * engine's own JSON. They hold only what that is documented to keep.
 */
record OtherWriters(MirroredWorld mirror, String world) {
  private static final String TIME = "2024-02-29 12:00:00";
  private static final ImmutableList<String> TRAVERSALS =
      ImmutableList.of(
          "g.V().hasLabel('foreign').elementMap(@text, @int, @long, @real, @any)",
          "g.V().hasLabel('foreign').values(@text)",
          "g.V().has('foreign', @text, within('', '10115', 'true', '[1]', $text)).id()",
          "g.V().has('foreign', @text, within(10115, true)).id()",
          "g.V().has('foreign', @int, gte($int)).id()",
          "g.V().has('foreign', @long, 9007199254740993L).id()",
          "g.V().has('foreign', @any, gt(7)).id()",
          "g.V().hasLabel('foreign').order().by(@text).id().fold()",
          "g.V().hasLabel('foreign').values(@real).sum()",
          "g.V('v0').inE('points').has(@int, 7).outV().values(@text)");

  void check(RandomValues randomValues) {
    if (store().writers().logsEveryWrite()) {
      throw new SkippedException("these tables have exclusive writers");
    }
    insert(randomValues);
    mirror.ask(randomValues, TRAVERSALS);
    // Before 4.0, Doris stores true as 1.
    if (!(store().tables() instanceof DorisTables doris) || doris.version().isAtLeast(4, 0, 0)) {
      mirror.ask(randomValues, "g.V().has('foreign', @flag, true).id()");
    }

    // The exact values of this row are out of date from now on.
    Map<Key, Object> changed = Map.of(Key.TEXT, "7", Key.INT, 8);
    mirror.commit(new Rows().vertex("ours", "foreign", Map.of(Key.TEXT, "6", Key.INT, 7)));
    update(changed);
    mirror.ask(randomValues, "g.V().has('foreign', @text, within('6', '7')).values(@text, @int)");

    mirror.commit(randomValues.fill("g.V('foreign0').property(@int, 9).V('foreign1').drop()"));
    mirror.ask(randomValues, "g.V().hasLabel('foreign').elementMap(@text, @int)");

    if (store().indexes().of(world, TextIndex.class).isEmpty()) {
      DorisServices.createTextIndex("texts", Key.TEXT.stored()).on(mirror.g()).iterate();
    }
    update(Map.of(Key.TEXT, "gasket"));
    mirror.compare(
        "g.call('dorisgraph.search.text', [query: 'gasket']).select('element').id()",
        randomValues.fill("g.V().has(@text, 'gasket').id()"));
  }

  private void update(Map<Key, Object> values) {
    execute(
        "UPDATE entity_common SET attributes = %s WHERE world_id = %s AND instance_id = 'ours'"
            .formatted(document(values), literal(world)));
    mirror.assume(MirroredWorld.script("g.V('ours').drop()"));
    mirror.assume(new Rows().vertex("ours", "foreign", values));
  }

  private void insert(RandomValues randomValues) {
    Rows rows = new Rows();
    List<String> tuples = new ArrayList<>();
    for (Object text : randomValues.shuffled(Key.TEXT.pool())) {
      String id = "foreign" + tuples.size();
      Map<Key, Object> values =
          Map.of(
              Key.TEXT,
              text,
              Key.INT,
              randomValues.pick(Key.INT.pool()),
              Key.LONG,
              (1L << 53) + randomValues.below(2),
              Key.REAL,
              randomValues.below(9) + 0.25,
              Key.FLAG,
              randomValues.pick(Key.FLAG.pool()),
              Key.ANY,
              randomValues.pick(List.<Object>of("8", 7.5)));
      rows.vertex(id, "foreign", values);
      tuples.add(tuple(values, world, id, "foreign", "ACTIVE", TIME, TIME));
    }
    execute(
        "INSERT INTO entity_common (world_id, instance_id, object_type_id, %s, created_at, updated_at, attributes) VALUES "
                .formatted(quoted("status"))
            + String.join(", ", tuples));
    Map<Key, Object> weight = Map.of(Key.INT, 7);
    String label = mirror.g().V("v0").label().next();
    execute(
        "INSERT INTO entity_edge (world_id, edge_id, relation_type, source_id, source_type, target_id, target_type, created_at, %s) VALUES "
                .formatted(quoted("properties"))
            + tuple(weight, world, "foreign", "points", "foreign0", "foreign", "v0", label, TIME));
    mirror.assume(rows.edge("foreign", "points", "foreign0", "v0", weight));
  }

  private String document(Map<Key, Object> values) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    values.forEach((key, value) -> json.putPOJO(key.stored(), value));
    return store().tables() instanceof DorisTables doris
        ? doris.documentLiteral(json.toString())
        : literal(json.toString());
  }

  /** The texts, and then the document. */
  private String tuple(Map<Key, Object> values, String... texts) {
    return Stream.of(texts)
        .map(this::literal)
        .collect(joining(", ", "(", ", " + document(values) + ")"));
  }

  private String quoted(String column) {
    return store().dialect().maybeWrapInQoutes(column);
  }

  private String literal(String text) {
    return store().dialect().textLiteral(text);
  }

  private void execute(String sql) {
    store().tables().engine().execute(sql);
  }

  private Store store() {
    return mirror.checker().store();
  }
}
