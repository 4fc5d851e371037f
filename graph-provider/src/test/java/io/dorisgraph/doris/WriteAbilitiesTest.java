package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import io.dorisgraph.doris.Clusters.Worker;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.layout.doris.DorisSchema;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.doris.WriteAbility;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.sql.dialect.Ability;
import io.dorisgraph.standin.sql.Cluster.Mishap;
import io.dorisgraph.standin.sql.Quirk;
import io.dorisgraph.standin.sql.Release;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The trial of what writes rest on, against a stand-in that does the opposite of each. */
class WriteAbilitiesTest extends WritingFixture {
  private static final String TEXT = "a \"quote\" and C:\\temp";
  private static final String ADA =
      "INSERT INTO entity_common (world_id, instance_id, object_type_id, attributes) VALUES ('main', 'ada', 'person', '{\"n\": 1}')";

  @Test
  void anotherBuildIsTriedBeforeItsFirstWriteAndRefusedForWhatItLacks() {
    init();
    database.execute(ADA);
    Map<Set<Quirk>, WriteAbility> opposites =
        Map.of(
            Set.of(Quirk.NO_SELECT_IN_TRANSACTIONS), WriteAbility.TRANSACTIONS,
            Set.of(Quirk.CLOUD_MODE), WriteAbility.TRANSACTIONS,
            Set.of(Quirk.TRANSACTIONS_AUTOCOMMIT), WriteAbility.ALL_OR_NOTHING,
            Set.of(Quirk.ROLLBACK_COMMITS), WriteAbility.ALL_OR_NOTHING,
            Set.of(Quirk.LABELS_ARE_SHARED), WriteAbility.LABELS,
            Set.of(Quirk.NO_ROW_COUNTS), WriteAbility.ROW_COUNTS,
            Set.of(Quirk.ROW_COUNTS_ADD_UP), WriteAbility.ROW_COUNTS,
            Set.of(Quirk.DELETE_SIGN_IS_IGNORED), WriteAbility.DELETE_MARKERS,
            Set.of(Quirk.TARGET_TABLE_LOOKS_EMPTY), WriteAbility.TARGET_JOINS,
            Set.of(Quirk.INSERTED_JSON_IS_UNESCAPED, Quirk.INSERTED_STRINGS_STAY_STRINGS),
                WriteAbility.JSON_OBJECTS);

    opposites.forEach(
        (quirks, lacking) -> {
          cluster.play(Release.V4_1);
          cluster.quirks.addAll(quirks);
          cluster.versionComment = "SelectDB Core version 5.0.1 " + quirks;
          open();

          assertThat(g.V().has("n", 1).id().toList()).containsExactly("ada");
          assertThatThrownBy(() -> commit("g.V('ada').drop()"), quirks.toString())
              .hasMessageStartingWith("READ_ONLY")
              .hasMessageContaining(lacking.behaviour());
          assertThat(doris().keptWriteAbilities()).containsEntry(lacking, false);
          assertThat(List.of("entity_common", "graph_commit", "staged_vertex", "staged_edge"))
              .map(this::count)
              .containsExactly(1L, 0L, 0L, 0L);
        });
  }

  @ParameterizedTest
  @CsvSource({"INSERTED_JSON_IS_UNESCAPED, false", "INSERTED_STRINGS_STAY_STRINGS, true"})
  void insertsJsonInTheFormThatArrivesWhole(Quirk quirk, boolean casts) {
    cluster.quirks.add(quirk);
    init();
    open();
    g.addV().property(T.id, "a").property("text", TEXT).iterate();
    graph.tx().commit();

    assertThat(doris().keptWriteAbilities()).containsEntry(WriteAbility.JSON_CASTS, casts);
    assertThat(database.execute("SELECT CAST(attributes['text'] AS STRING) FROM entity_common"))
        .containsExactly(TEXT);
    assertThat(database.execute("SELECT CAST(after_state['text'] AS STRING) FROM entity_event"))
        .containsExactly(TEXT);
    assertThat(g.V().has("text", TEXT).id().toList()).containsExactly("a");
  }

  @Test
  void refusesAnEmptyStringThatWouldVanish() {
    cluster.quirks.add(Quirk.INSERTED_EMPTY_STRINGS_VANISH);
    init();
    open();
    for (String value : List.of("''", "['a': ['']]")) {
      assertThatThrownBy(() -> commit("g.addV().property('note', " + value + ")"))
          .hasMessageStartingWith("INVALID_ARGUMENT: a property holds an empty string");
      graph.tx().rollback();
    }
    commit("g.addV().property('note', 'ends in \"')");

    assertThat(g.V().values("note").toList()).containsExactly("ends in \"");
  }

  @Test
  void withoutDeletesInTransactionsOnlyThoseAreRefused() {
    cluster.quirks.add(Quirk.NO_DELETE_IN_TRANSACTIONS);
    init();
    open();
    commit("g.addV()");

    assertThatThrownBy(
            () ->
                store()
                    .commitAlone(
                        batch -> {
                          batch.concern("main", CommitReason.TIER, Author.UNKNOWN);
                          batch.add(new BulkWrite.DeleteEvents("commit_no = 1"));
                          return 0;
                        }))
        .hasMessageContaining(WriteAbility.DELETES.otherwise());
    assertThat(Maps.filterValues(doris().keptWriteAbilities(), has -> !has))
        .containsOnlyKeys(WriteAbility.DELETES);
    assertThat(List.of("entity_event", "graph_commit")).map(this::count).containsExactly(1L, 1L);
  }

  @Test
  void aLaterProcessReadsTheProbeResultsOnceAndOnlyToWrite() {
    init();
    List<String> sent = new CopyOnWriteArrayList<>();
    cluster.listener = sent::add;
    open();
    assertThat(g.V().count().next()).isZero();
    assertThat(sent).noneMatch(sql -> sql.contains("graph_position"));

    commit("g.addV().property('note', '')");
    commit("g.addV()");

    assertThat(sent).filteredOn(sql -> sql.contains("graph_position")).hasSize(1);
    assertThat(sent).noneMatch(sql -> sql.contains("INTO staged_"));
    assertThat(g.V().has("note", "").values("note").toList()).containsExactly("");
    assertThat(doris().keptWriteAbilities().values())
        .hasSize(WriteAbility.values().length)
        .containsOnly(true);
  }

  @Test
  void neitherAPassingFaultNorAnOldRefusalKeepsWritesOut() {
    cluster.play(Release.V4_0);
    cluster.failingInserts.add("staged_edge");
    cluster.mishaps.addAll(List.of(Mishap.TOO_MANY_VERSIONS, Mishap.VISIBLE_LATE_WITH_ERROR));
    init();
    assertThat(cluster.failingInserts).isEmpty();
    assertThat(cluster.mishaps).isEmpty();

    open();
    cluster.quirks.add(Quirk.LABELS_ARE_SHARED);
    assertThat(doris().tryWriteAbilities()).containsEntry(WriteAbility.LABELS, false);
    cluster.quirks.remove(Quirk.LABELS_ARE_SHARED);
    open();
    commit("g.addV()");

    assertThat(doris().keptWriteAbilities()).containsEntry(WriteAbility.LABELS, true);
  }

  @Test
  void inCloudModeInitSaysWhyNotAndLeavesTheDatabaseAsItWas() {
    cluster.quirks.add(Quirk.CLOUD_MODE);
    assertThatThrownBy(this::init)
        .hasMessageContaining("merge on write unique keys table in cloud");
    assertThat(tables()).isEmpty();

    database.execute(
        DorisSchema.createAll(new TableOptions(2, 3, "graph")).stream()
            .limit(2)
            .toArray(String[]::new));
    database.execute(ADA);
    assertThatThrownBy(this::init)
        .hasMessageStartingWith("READ_ONLY")
        .hasMessageContaining("use a shared-nothing cluster");
    open();

    assertThat(tables()).containsExactlyInAnyOrder("entity_common", "entity_edge");
    assertThat(doris().version().cloud()).isTrue();
    assertThat(doris().keptWriteAbilities()).isEmpty();
    assertThat(g.V().has("n", 1).id().toList()).containsExactly("ada");
  }

  @Test
  void commitsInACloudWhoseTransactionsTakeTheTables() {
    cluster.versionComment = "VeloDB version 4.0.1 (Cloud Mode)";
    init();
    open();
    commit("g.addV().as('a').addE('self').to('a')");

    assertThat(g.V().out("self").count().next()).isOne();
  }

  @Test
  void theTrialNeedsNoAbilityThatReadsMayLack() {
    init();
    cluster.quirks.addAll(
        Set.of(
            Quirk.JSON_TEXT_KEEPS_QUOTES,
            Quirk.VARIANT_PATHS_ARE_NULL,
            Quirk.VARIANT_LOST_IN_UNION));
    cluster.versionComment = "SelectDB Core version 5.0.2";
    open();

    assertThat(doris().abilities().missing())
        .containsKeys(Ability.JSON_PATHS, Ability.VARIANT_PATHS, Ability.VARIANT_PASSES);
    assertThat(doris().tryWriteAbilities().values()).containsOnly(true);
  }

  @Test
  void aRequestThatWaitsForAnothersTrialCanBeCancelled() {
    init();
    open();
    CompletableFuture<Void> begun = new CompletableFuture<>();
    CompletableFuture<Void> resumed = new CompletableFuture<>();
    cluster.atBegin.add(
        () -> {
          begun.complete(null);
          resumed.join();
        });
    Worker trial =
        Worker.start(() -> assertThat(doris().tryWriteAbilities().values()).containsOnly(true));
    try {
      begun.join();
      Worker writer = Worker.start(doris()::checkWritable);

      assertThat(writer.cancel()).isInstanceOf(TraversalInterruptedException.class);
    } finally {
      resumed.complete(null);
    }
    trial.outcome().join();
  }

  private DorisTables doris() {
    return (DorisTables) store().tables();
  }
}
