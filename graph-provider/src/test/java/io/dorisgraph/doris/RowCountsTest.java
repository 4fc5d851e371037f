package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.standin.sql.Release;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes to a Doris that says OK to an INSERT which has lost all of its rows, or some. */
class RowCountsTest extends WritingFixture {
  private static final String PAIR =
      "g.addV().property(T.id, 'a').property('text', 'say \"hi\"').addE('to').to(__.addV().property(T.id, 'b'))";

  @ParameterizedTest
  @EnumSource(names = {"V3_0", "V3_1", "V4_0"})
  void aCommitIsWholeOnEachLineThatHidesFailures(Release release) {
    cluster.play(release);
    init();
    open();
    failing(() -> commit(PAIR), "graph_commit", "entity_event", "entity_common", "entity_edge");

    assertThat(g.V().has("text", "say \"hi\"").out("to").id().toList()).containsExactly("b");
    assertThat(List.of("graph_commit", "entity_event")).map(this::count).containsExactly(1L, 3L);
  }

  @Test
  void soAreUpdatesRemovalsCopiesErasuresAndLoads() {
    open(Writers.SHARED);
    failing(() -> commit("g.V('b').property('n', 1)"), "entity_common");
    assertThat(g.V().values("n").toList()).containsExactly(1);

    failing(
        () -> commit("g.call('dorisgraph.world.fork', ['name': 'f'])"),
        "entity_common",
        "entity_edge");
    assertThat(g.with("world", "f").V().out().values("n").toList()).containsExactly(1);

    failing(
        () -> commit("g.call('dorisgraph.world.drop', ['name': 'f'])"),
        "entity_common",
        "entity_edge");
    failing(() -> commit("g.E().drop()"), "entity_edge");
    assertThat(List.of("entity_common", "entity_edge")).map(this::count).containsExactly(2L, 0L);

    failing(this::load, "entity_common", "entity_edge");
    assertThat(g.V("c").out().id().toList()).containsExactly("a");
  }

  @Test
  void soIsAForkThatAdoptsItsParentsRows() {
    open(Writers.EXCLUSIVE);
    commit("g.call('dorisgraph.world.fork', ['name': 'f'])");
    failing(
        () -> commit("g.call('dorisgraph.world.detach', ['name': 'f'])"),
        "entity_common",
        "entity_edge");

    assertThat(g.with("world", "f").V().out().id().toList()).containsExactly("b");
  }

  @Test
  void rowsThatAreFilteredOutAreSentAgainOrFailTheCommit() {
    open(Writers.SHARED);
    cluster.filteringInserts.addAll(List.of("graph_variable", "staged_vertex", "entity_common"));
    graph.variables().set("owner", 7L);
    load();
    assertThat(cluster.filteringInserts).isEmpty();
    assertThat(List.of("graph_variable", "entity_common")).map(this::count).containsExactly(1L, 3L);

    cluster.filteringInserts.addAll(Collections.nCopies(3, "entity_common"));
    assertThatThrownBy(() -> commit("g.addV().addV()"))
        .hasMessageStartingWith(
            "ENGINE_ERROR: Doris reports 1 rows for an INSERT of 2 into entity_common");
    assertThat(List.of("graph_commit", "entity_common")).map(this::count).containsExactly(2L, 3L);
  }

  @Test
  void version21IsNeverWrittenTo() {
    cluster.play(Release.V2_1);

    assertThatThrownBy(this::init).hasMessageContaining("upgrade it to 3.0");
    assertThat(tables()).isEmpty();
  }

  private void open(Writers writers) {
    cluster.play(Release.V4_0);
    init(writers);
    open();
    commit(PAIR);
  }

  private void load() {
    try (BulkLoad load = store().newLoad("main")) {
      load.addVertex("c", "n", Attributes.NONE, 0);
      load.addEdge("e", "to", "c", "a", Attributes.NONE, 1);
      load.publish((origin, field) -> "");
    }
  }

  private void failing(Runnable write, String... tables) {
    cluster.failingInserts.addAll(List.of(tables));
    write.run();
    assertThat(cluster.failingInserts).isEmpty();
  }
}
