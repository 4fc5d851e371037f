package io.dorisgraph.doris;

import static io.dorisgraph.doris.Clusters.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.store.load.LoadPolicy;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.standin.sql.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Another program writes a row after a commit has checked it, and leaves commit_no as it is. */
class OverwritesTest extends WritingFixture {
  private static final String CHANGE_A =
      "UPDATE entity_common SET attributes = '{\"n\": %s}' WHERE world_id = 'main' AND instance_id = 'a'";
  private static final String ADD_C =
      "INSERT INTO entity_common (world_id, instance_id, object_type_id) VALUES ('main', 'c', 'theirs')";
  private static final String ADD_EDGE =
      "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('main', '%s', 'b', 'vertex', 'a', 'vertex', 'theirs')";
  private static final String REMOVE_B = "DELETE FROM entity_common WHERE instance_id = 'b'";

  @BeforeEach
  void fill() {
    init();
    open();
    commit(
        "g.addV().property(T.id, 'a').property('n', 1).addE('to').property(T.id, 'e').to(__.addV().property(T.id, 'b'))");
  }

  @Test
  void failsATransactionWhoseRowHasChangedGoneOrCome() {
    assertConflict(CHANGE_A.formatted(2), "vertex 'a'", () -> commit("g.V('a').property('m', 1)"));
    assertConflict(CHANGE_A.formatted(3), "vertex 'a'", () -> commit("g.V('a').drop()"));
    assertConflict(
        "UPDATE entity_edge SET properties = '{\"w\": 1}' WHERE edge_id = 'e'",
        "edge 'e'",
        () -> commit("g.E('e').drop()"));
    assertConflict(ADD_C, "vertex 'c'", () -> commit("g.addV().property(T.id, 'c')"));
    assertConflict(
        ADD_EDGE.formatted("f"),
        "edge 'f'",
        () -> commit("g.V('a').addE('to').to(__.V('b')).property(T.id, 'f')"));
    assertConflict(REMOVE_B, "vertex 'b'", () -> commit("g.V('b').property('m', 1)"));

    commit("g.V('a').property('m', 1)");
    assertThat(g.V("a").valueMap().next()).isEqualTo(Map.of("n", List.of(3), "m", List.of(1)));
    assertThat(g.V().label().toList()).containsExactlyInAnyOrder("vertex", "theirs");
  }

  @Test
  void noticesAWriteThatComesAfterTheLastInsert() {
    once(cluster, "SELECT nonce FROM graph_commit", () -> database.execute(CHANGE_A.formatted(2)));

    assertThatThrownBy(() -> commit("g.V('a').property('m', 1)"))
        .hasMessageStartingWith("WRITE_CONFLICT");
    assertThat(g.V("a").valueMap().next()).isEqualTo(Map.of("n", List.of(2)));
  }

  @Test
  void keepsWhatAnotherProgramWritesBesideTheProperties() {
    cluster.atBegin.add(
        () ->
            database.execute(
                "UPDATE entity_common SET search_text = 'theirs' WHERE instance_id = 'a'",
                ADD_EDGE.formatted("e")));
    commit("g.V('a').property('m', 1).outE('to').property('w', 1)");

    assertThat(database.execute("SELECT search_text FROM entity_common WHERE instance_id = 'a'"))
        .containsExactly("theirs");
    assertThat(g.E().has("w").label().toList()).containsExactly("to");
  }

  @Test
  void keepsWhatAnotherProgramWritesToItsOwnColumnsAfterTheUpdate() {
    database.execute(
        "ALTER TABLE entity_common ADD COLUMN (tags ARRAY<STRING> NULL, extra VARIANT NULL)");
    open();
    String change = "UPDATE entity_common SET %s WHERE instance_id = 'a'";
    String beforeCommit = "SELECT nonce FROM graph_commit";
    for (String value : List.of("tags = SPLIT_BY_STRING('x', ',')", "extra = '{\"k\": 2}'")) {
      once(cluster, beforeCommit, () -> database.execute(change.formatted(value)));
      commit("g.V('a').property('m', " + value.length() + ")");
    }
    assertThat(
            database.execute(
                "SELECT ARRAY_SIZE(tags), CAST(extra['k'] AS BIGINT), `version` FROM entity_common WHERE instance_id = 'a'"))
        .containsExactly("1 2 3");

    cluster.listener =
        sql -> {
          if (sql.contains("`tags` AS JSON")) {
            throw new Refusal("cannot cast ARRAY<TEXT> to JSON");
          } else if (sql.contains(beforeCommit)) {
            database.execute(change.formatted("`version` = `version` + 1"));
          }
        };
    assertThatThrownBy(() -> commit("g.V('a').property('late', 1)"))
        .hasMessageStartingWith("WRITE_CONFLICT: another program keeps changing");
    cluster.listener = sql -> {};
    assertThat(g.V().has("late").toList()).isEmpty();
  }

  @Test
  void failsOnlyThatTransactionOfAGroup() {
    List<CompletableFuture<Void>> outcomes = new ArrayList<>();
    // Two transactions come to wait while another is being written, and so share the next commit.
    cluster.atBegin.add(
        () -> {
          for (String id : List.of("a", "b")) {
            outcomes.add(waitingCommit("g.V('" + id + "').property('m', 1)"));
          }
        });
    cluster.atBegin.add(() -> database.execute(CHANGE_A.formatted(2)));
    AtomicBoolean shared = new AtomicBoolean();
    cluster.listener =
        sql -> shared.compareAndSet(false, sql.matches("INSERT INTO entity_common.*'a'.*'b'.*"));
    commit("g.addV()");

    assertThatThrownBy(outcomes.get(0)::join).hasMessageContaining("WRITE_CONFLICT");
    outcomes.get(1).join();
    assertThat(shared).isTrue();
    assertThat(g.V().has("m").id().toList()).containsExactly("b");
  }

  @Test
  void failsALoad() {
    assertConflict(
        ADD_C,
        "vertex 'c'",
        () ->
            load(
                load -> {
                  load.addVertex("c", "ours", Attributes.NONE, 0);
                  load.addEdge("x", "to", "c", "a", Attributes.NONE, 1);
                }));
    assertConflict(
        ADD_EDGE.formatted("f"),
        "edge 'f'",
        () -> load(load -> load.addEdge("f", "to", "a", "b", Attributes.NONE, 0)));
    assertConflict(
        REMOVE_B,
        "vertex 'b'",
        () -> load(load -> load.addEdge("x", "to", "a", "b", Attributes.NONE, 0)));

    // A load works its updates out, stages them, and reads the rows again for their events.
    Attributes more = Attributes.of(Map.of("m", List.of(StoredProperty.of(1))));
    Runnable update = () -> load(load -> load.addVertex("a", "vertex", more, 0));
    once(
        cluster,
        "ORDER BY id1, origin",
        () ->
            once(
                cluster,
                "INSERT INTO staged_vertex",
                () -> database.execute(CHANGE_A.formatted(2))));
    assertThatThrownBy(update::run).hasMessageStartingWith("WRITE_CONFLICT");
    update.run();
    assertThat(g.V("a").valueMap().next()).isEqualTo(Map.of("n", List.of(2), "m", List.of(1)));
  }

  @Test
  void failsAMerge() {
    commit("g.call('dorisgraph.world.fork', ['name': 'f'])");
    commit("g.with('world', 'f').V('a').property('m', 1)");
    Runnable merge = () -> commit("g.call('dorisgraph.world.merge', ['name': 'f'])");

    assertConflict(CHANGE_A.formatted(2), "vertex 'a'", merge);
    merge.run();
    assertThat(g.V("a").valueMap().next()).isEqualTo(Map.of("n", List.of(2), "m", List.of(1)));
  }

  @Test
  void createsATextIndexAgainAndGivesUpInTheEnd() {
    commit("g.V().property('n', 1)");
    String create = "g.call('dorisgraph.index.create', [type: 'text', name: 't', keys: ['n']])";
    once(
        cluster,
        "SELECT nonce FROM graph_commit",
        () -> database.execute(CHANGE_A.formatted(2), REMOVE_B));

    commit(create);

    assertThat(g.V().values("n").toList()).containsExactly(2);
    assertThat(database.execute("SELECT search_text FROM entity_common"))
        .containsExactly("\u001e2");

    for (int n = 3; n <= 5; n++) {
      String theirs = CHANGE_A.formatted(n);
      cluster.atBegin.add(() -> database.execute(theirs));
    }
    assertThatThrownBy(() -> commit("g.call('dorisgraph.index.drop', [name: 't'])"))
        .hasMessageStartingWith("WRITE_CONFLICT");
    assertThat(g.V().has("~text", "5").id().toList()).containsExactly("a");
    assertThat(count("staged_vertex")).isZero();
  }

  @Test
  void createsATextIndexWithoutUndoingAChangeToAnotherColumn() {
    String time = "2001-02-03 04:05:06";
    once(
        cluster,
        "SELECT nonce FROM graph_commit",
        () ->
            database.execute(
                "UPDATE entity_common SET updated_at = '" + time + "' WHERE instance_id = 'a'"));

    commit("g.call('dorisgraph.index.create', [type: 'text', keys: ['n']])");

    assertThat(database.execute("SELECT updated_at FROM entity_common WHERE search_text <> ''"))
        .singleElement()
        .asString()
        .startsWith(time);
  }

  private void assertConflict(String theirs, String element, Runnable ours) {
    long commits = count("graph_commit");
    cluster.atBegin.add(() -> database.execute(theirs));

    assertThatThrownBy(ours::run)
        .hasMessageContaining("WRITE_CONFLICT: another program")
        .hasMessageContaining(element);
    assertThat(count("graph_commit")).isEqualTo(commits);
  }

  private void load(Consumer<BulkLoad> rows) {
    try (BulkLoad load = store().newLoad("main")) {
      rows.accept(load);
      load.publish(
          (origin, field) -> "", new LoadPolicy(LoadPolicy.OnDuplicate.UPDATE, false, null));
    }
  }

  private CompletableFuture<Void> waitingCommit(String script) {
    List<Thread> threads = new ArrayList<>();
    CompletableFuture<Void> outcome =
        CompletableFuture.runAsync(() -> commit(script), task -> threads.add(new Thread(task)));
    Thread thread = threads.get(0);
    thread.start();
    await()
        .until(
            () ->
                thread.getState() == Thread.State.WAITING
                    && List.of(thread.getStackTrace()).toString().contains("Sequencer.commit("));
    return outcome;
  }
}
