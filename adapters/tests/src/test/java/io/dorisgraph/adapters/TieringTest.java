package io.dorisgraph.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.admin.Backups;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.server.Databases;
import io.dorisgraph.testservers.Relay;
import io.dorisgraph.testservers.Servers;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.core.sync.RequestBody;

class TieringTest extends AdapterTest {
  private static final String HISTORY = "g.inject('a', 'b', 'e').call('dorisgraph.history')";
  private static final String TIER = "g.call('dorisgraph.lake.tier')";
  private static final String PUBLISH = "g.call('dorisgraph.lake.publish')";
  private static final String PURGE = "g.call('dorisgraph.world.purge', [keep: '0s'])";

  private StockIceberg lake;

  @BeforeEach
  void connect() {
    lake = closing(new StockIceberg());
  }

  @Test
  void eventsMoveByTheirAgeAndHistoryReadsAllTiers() throws Exception {
    Settings settings = Settings.embedded(folder).lake(lake.project);
    DorisGraph writer = open(settings);
    write(writer);
    age(writer, 120, 91, 89, 8, 6, 0);
    List<Object> history = ask(writer, HISTORY);
    close(writer);

    DorisGraph graph = open(settings.adapter("lake.tier", true));

    eventually(() -> assertThat(store(graph).positions().of("lake/tiered")).isPresent());
    assertThat(
            Databases.texts(graph, "SELECT DISTINCT CAST(commit_no AS VARCHAR) FROM entity_event"))
        .containsExactlyInAnyOrder("5", "6");
    assertThat(lake.files("main", "entity_event"))
        .extracting(file -> file.contains("--cold/"))
        .containsExactlyInAnyOrder(true, true, false, false);
    assertThat(
            List.of(
                lake.keys(lake.bucket, "entity_event"),
                lake.keys(lake.bucket + "--cold", "entity_event")))
        .allMatch(keys -> keys.size() == 2);
    assertThat(
            lake.rows(
                "main", "entity_event", "commit_no", "event_type", "instance_id", "changed_fields"))
        .hasSize(7)
        .contains("2 UPDATE a [n]");
    assertThat(ask(graph, HISTORY)).isEqualTo(history);
    assertThat(ask(graph, "g.V('a').call('dorisgraph.history', [limit: 3]).select('commit')"))
        .containsExactly(6L, 5L, 3L);
    assertThat(ask(graph, "g.with('asOf', 4).V('a').call('dorisgraph.history').select('commit')"))
        .containsExactly(3L, 2L, 1L);

    assertThat(one(graph, "g.call('dorisgraph.world.purge', [keep: '90d'])"))
        .containsEntry("keptFrom", 2L);
    ask(graph, TIER);
    assertThat(lake.keys(lake.bucket + "--cold", "entity_event")).isEmpty();
    assertThat(ask(graph, "g.V('a').call('dorisgraph.history').select('commit')"))
        .containsExactly(6L, 5L, 3L);
  }

  @ParameterizedTest
  @EnumSource
  void thePastIsRefusedUntilItsEventsAreBroughtBackUnlessATagOrAForkNeedsIt(Databases.Engine engine)
      throws Exception {
    DorisGraph graph =
        open(Settings.of(databases, engine, folder).lake(lake.project).adapter("lake.hot", "0s"));
    write(graph);
    ask(graph, "g.call('dorisgraph.world.tag', [name: 'second', asOf: 2])");
    ask(graph, "g.call('dorisgraph.world.fork', [name: 'fork', asOf: 5])");
    List<Set<Object>> states =
        IntStream.rangeClosed(1, 6)
            .mapToObj(commit -> contents(graph, "g.with('asOf', " + commit + ")"))
            .toList();
    List<Object> history = ask(graph, HISTORY);

    assertThat(one(graph, TIER))
        .containsAllEntriesOf(Map.of("movedTo", 6L, "moved", 9L, "removed", 5L));

    assertThat(contents(graph, "g.with('asOf', 'second')")).isEqualTo(states.get(1));
    assertThat(contents(graph, "g.with('world', 'fork')")).isEqualTo(states.get(4));
    assertThat(ask(graph, HISTORY)).isEqualTo(history);
    assertThatThrownBy(() -> ask(graph, "g.with('asOf', 3).V()"))
        .hasMessageEndingWith("dorisgraph lake recall --as-of 3 --world 'main'");

    assertThat(one(graph, "g.call('dorisgraph.lake.recall', [asOf: 3])"))
        .containsAllEntriesOf(Map.of("recalled", 4L, "readableFrom", 3L));
    assertThatThrownBy(() -> ask(graph, "g.with('asOf', 1).V()"))
        .hasMessageContaining("lake recall");
    assertThat(ask(graph, HISTORY)).isEqualTo(history);
    ask(graph, "g.call('dorisgraph.lake.recall', [asOf: 1])");
    assertThat(
            IntStream.rangeClosed(1, 6)
                .mapToObj(commit -> contents(graph, "g.with('asOf', " + commit + ")")))
        .containsExactlyElementsOf(states);
    assertThat(ask(graph, "g.with('asOf', 2).V().count()")).containsExactly(2L);

    assertThat(one(graph, TIER)).containsEntry("movedTo", 6L);
    assertThat(lake.rows("main", "entity_event", "event_id")).hasSize(9).doesNotHaveDuplicates();
    assertThat(ask(graph, HISTORY)).isEqualTo(history);
  }

  @Test
  void nothingLeavesTheEngineWithoutAGoodCopy() throws Exception {
    Relay relay = closing(new Relay(Servers.minio().address()));
    Settings settings = Settings.embedded(folder).lake(lake.project).adapter("lake.hot", "0s");
    DorisGraph graph = open(settings.adapter("lake.s3", "http://" + relay.address()));
    write(graph);
    List<Object> history = ask(graph, HISTORY);

    relay.set(Relay.State.BROKEN);
    assertThatThrownBy(() -> ask(graph, TIER))
        .hasMessageContaining("ADAPTER_UNAVAILABLE: the adapter lake cannot use S3");
    assertThat(ask(graph, "g.with('asOf', 1).V('a').values('n')")).containsExactly(1L);

    // The copy is made, the events are brought back, and then the copy no longer agrees with them.
    relay.set(Relay.State.OPEN);
    ask(graph, TIER);
    ask(graph, "g.call('dorisgraph.lake.recall', [asOf: 0])");
    assertThat(ask(graph, HISTORY)).isEqualTo(history);
    store(graph)
        .tables()
        .engine()
        .execute("UPDATE entity_event SET user_id = 'other' WHERE commit_no = 2");
    assertThatThrownBy(() -> ask(graph, TIER))
        .hasMessageContaining("does not give back what was written");
    lake.s3.putObject(
        put -> put.bucket(lake.bucket).key(lake.keys(lake.bucket, "entity_event").get(0)),
        RequestBody.fromString("damaged"));
    assertThatThrownBy(() -> ask(graph, TIER)).hasMessageContaining("ADAPTER_UNAVAILABLE");
    assertThat(Databases.texts(graph, "SELECT event_id FROM entity_event")).hasSize(9);
  }

  @Test
  void withoutItsLakeHistoryIsRefusedRatherThanCutShort() throws Exception {
    DorisGraph writer =
        open(Settings.embedded(folder).lake(lake.project).adapter("lake.hot", "0s"));
    write(writer);
    ask(writer, TIER);
    ask(writer, "g.V('a').property('n', 9)");
    close(writer);

    DorisGraph bare = open(Settings.embedded(folder));
    assertThatThrownBy(() -> ask(bare, HISTORY))
        .hasMessageContaining("have been moved to the lake");
    assertThat(ask(bare, "g.V('a').call('dorisgraph.history', [limit: 1]).select('after')"))
        .containsExactly(Map.of("n", 9));
    close(bare);
    DorisGraph astray = open(Settings.embedded(folder).lake(lake.project + "_other"));
    assertThatThrownBy(() -> ask(astray, HISTORY))
        .hasMessageContaining("the lake lacks the events");
  }

  enum Copying {
    RESTORE,
    FILE_COPY
  }

  @ParameterizedTest
  @EnumSource
  void aCopyThatActsFirstLeavesTheOriginalsEventsAlone(Copying how) throws Exception {
    List<Object> history = moveEventsAndCopy(how);
    DorisGraph original = open(settings("original"));
    DorisGraph copy = open(settings("copy").adapter("lake.warm", "0s"));
    List<String> files = lake.files("main", "entity_event");
    assertThat(ask(copy, HISTORY)).isEqualTo(history);

    ask(copy, "g.V('a').property('n', 'of the copy')");
    List<Object> ownHistory = ask(copy, HISTORY);
    assertThat(one(copy, TIER)).containsAllEntriesOf(Map.of("moved", 1L, "cooled", 10L));
    assertThat(ask(copy, HISTORY)).isEqualTo(ownHistory);
    ask(copy, PURGE);
    ask(copy, TIER);
    assertThatThrownBy(() -> ask(copy, PUBLISH)).hasMessageContaining("another database");

    assertThat(lake.keys(lake.bucket + "--cold", "entity_event")).isEmpty();
    assertThat(lake.files("main", "entity_event")).isEqualTo(files);
    assertThat(ask(original, HISTORY)).isEqualTo(history);
    ask(original, "g.V('a').property('n', 7)");
    assertThat(one(original, TIER)).containsEntry("moved", 1L);
    assertThat(one(original, PUBLISH)).containsEntry("written", 1L);
    assertThat(lake.rows("main", "entity_event", "event_id")).hasSize(10).doesNotHaveDuplicates();
  }

  @Test
  void aCopyThatRunsKeepsItsHistoryWhenTheOriginalPurges() throws Exception {
    List<Object> history = moveEventsAndCopy(Copying.RESTORE);
    DorisGraph original = open(settings("original"));
    ask(original, "g.V('a').property('n', 7)");
    ask(original, TIER);
    DorisGraph copy = open(settings("copy").adapter("lake.tier", true));
    eventually(
        () ->
            assertThat(
                    store(copy)
                        .positions()
                        .of("lake/tiered/" + DatabaseIdentity.of(store(copy).tables()).name()))
                .isPresent());

    ask(original, PURGE);
    ask(original, TIER);

    assertThat(lake.files("main", "entity_event")).isEmpty();
    assertThat(ask(copy, HISTORY)).isEqualTo(history);
  }

  @Test
  void aCopyReplacesAnOriginalThatIsGone() throws Exception {
    List<Object> history = moveEventsAndCopy(Copying.RESTORE);
    DorisGraph copy = open(settings("copy"));
    ask(copy, TIER);
    assertThat(lake.keys(lake.bucket, "entity_event")).hasSize(2);

    ask(copy, "g.call('dorisgraph.lake.tier', [replace: true])");

    assertThat(ask(copy, HISTORY)).isEqualTo(history);
    assertThat(lake.rows("main", "entity_event", "event_id")).hasSize(9).doesNotHaveDuplicates();
    assertThat(lake.keys(lake.bucket, "entity_event")).hasSize(1);
    // So would any backup of the original that is restored later.
    DorisGraph replaced = open(settings("original"));
    assertThat(ask(replaced, HISTORY)).isEqualTo(history);

    ask(copy, PURGE);
    ask(copy, TIER);
    assertThat(lake.keys(lake.bucket, "entity_event")).isEmpty();
    assertThatThrownBy(() -> ask(replaced, HISTORY))
        .hasMessageContaining("the lake lacks the events");
  }

  @Test
  void aCopyOfACopyReplacesOnlyThatOne() throws Exception {
    List<Object> history = moveEventsAndCopy(Copying.RESTORE);
    DorisGraph staging = open(settings("copy"));
    ask(staging, TIER);
    Backups.restore(
        Backups.take(store(staging)),
        StoreSettings.of(new MapConfiguration(settings("next").values())));
    close(staging);

    DorisGraph next = open(settings("next"));
    ask(next, "g.call('dorisgraph.lake.tier', [replace: true])");
    assertThat(lake.keys(lake.bucket, "entity_event")).hasSize(2);
    ask(next, PURGE);
    ask(next, TIER);

    assertThat(ask(open(settings("original")), HISTORY)).isEqualTo(history);
  }

  @Test
  void aFileThatIsPutBackInItsPlaceIsKnownByItsCommits() throws Exception {
    moveEventsAndCopy(Copying.FILE_COPY);
    DorisGraph later = open(settings("original"));
    ask(later, "g.V('a').property('n', 'lost')");
    ask(later, TIER);
    close(later);
    Files.write(
        folder.resolve("original/graph.duckdb"),
        Files.readAllBytes(folder.resolve("copy/graph.duckdb")));
    DorisGraph earlier = open(settings("original"));
    assertThat(DatabaseIdentity.of(store(earlier).tables()).isCopy()).isFalse();
    ask(earlier, "g.V('a').property('n', 'kept')");
    List<Object> history = ask(earlier, HISTORY);

    assertThat(one(earlier, TIER)).containsEntry("moved", 1L);

    assertThat(ask(earlier, HISTORY)).isEqualTo(history);
  }

  @Test
  void aRecallOnOneServerSurvivesAMoveOnAnother() throws Exception {
    Settings settings =
        Settings.of(databases, Databases.Engine.STAND_IN, folder)
            .lake(lake.project)
            .adapter("lake.hot", "0s");
    DorisGraph mover = open(settings);
    DorisGraph recaller = open(settings);
    write(mover);
    Set<Object> first = contents(mover, "g.with('asOf', 1)");
    // The whole recall comes after the mover has counted what it will delete.
    AtomicBoolean hasRecalled = new AtomicBoolean();
    AtomicBoolean hasCounted = new AtomicBoolean();
    databases.doris().cluster.listener =
        sql -> {
          hasCounted.compareAndSet(false, sql.contains("before_commit_no IS NULL OR"));
          if (hasCounted.get()
              && sql.matches("(?s).*(BEGIN|DELETE FROM entity_event).*")
              && !hasRecalled.getAndSet(true)) {
            ask(recaller, "g.call('dorisgraph.lake.recall', [asOf: 1])");
          }
        };

    ask(mover, TIER);

    assertThat(hasRecalled).isTrue();
    assertThat(contents(recaller, "g.with('asOf', 1)")).isEqualTo(first);
  }

  private Settings settings(String data) {
    return Settings.embedded(folder.resolve(data)).lake(lake.project).adapter("lake.hot", "0s");
  }

  /** Gives the history that the two databases then share. */
  private List<Object> moveEventsAndCopy(Copying how) throws Exception {
    DorisGraph graph = open(settings("original"));
    write(graph);
    List<Object> history = ask(graph, HISTORY);
    ask(graph, TIER);
    ask(graph, PUBLISH);
    if (how == Copying.RESTORE) {
      Backups.restore(
          Backups.take(store(graph)),
          StoreSettings.of(new MapConfiguration(settings("copy").values())));
    }
    close(graph);
    if (how == Copying.FILE_COPY) {
      Files.copy(
          folder.resolve("original/graph.duckdb"),
          Files.createDirectory(folder.resolve("copy")).resolve("graph.duckdb"));
    }
    return history;
  }

  /** Six commits, with nine events. */
  private static void write(DorisGraph graph) {
    ask(
        graph,
        "g.addV('part').property(id, 'a').property('n', 1L).as('a').addV('part').property(id, 'b').addE('uses').to('a').property(id, 'e').property('w', 0.5f)");
    ask(graph, "g.with('traceId', 't').V('a').property('n', 2)");
    ask(graph, "g.V('a').property('n', datetime('2026-01-02T03:04:05+02:00'))");
    ask(graph, "g.V('b').drop()");
    ask(graph, "g.V('a').property('n', 5)");
    ask(graph, "g.V('a').property('n', 6)");
  }

  /** Makes each commit so many days old. */
  private static void age(DorisGraph graph, int... days) {
    for (int i = 0; i < days.length; i++) {
      for (String table :
          List.of(
              "graph_commit SET committed_at = committed_at",
              "entity_event SET event_time = event_time")) {
        store(graph)
            .tables()
            .engine()
            .execute(
                "UPDATE %s - INTERVAL %s DAY WHERE commit_no = %s"
                    .formatted(table, days[i], i + 1));
      }
    }
  }
}
