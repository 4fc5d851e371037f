package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.dialect.DorisDialect;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Quirk;
import io.dorisgraph.standin.sql.Release;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Views change no answer, whatever Doris reports about them. */
@Tag("server")
class ViewQuirksTest {
  private static final String CREATE =
      "g.call('dorisgraph.view.create', [name: 'v', path: \"%s\"]).select('rows')";
  private static final String SUPPLY = "out('ships').out('stocks')";
  private static final String REFRESH = "g.call('dorisgraph.view.refresh').select('rows')";
  private static final String COUNT = "g.with('cache', false).V()." + SUPPLY + ".count()";
  private static final String NEW_EDGE = "g.addE('stocks').from(V('riga')).to(V('bolt'))";

  private final StandIn doris = new StandIn(2, null);
  private final TestDatabase database = doris.newDatabase();
  private final Configuration settings =
      new MapConfiguration(
          Map.of(
              DorisGraph.EXECUTOR,
              "sql",
              DorisGraph.URL,
              database.url(),
              DorisGraph.CACHE_TTL_SECONDS,
              0));
  private final List<DorisGraph> graphs = new ArrayList<>();

  @AfterEach
  void close() throws SQLException {
    graphs.forEach(DorisGraph::close);
    doris.close();
  }

  @ParameterizedTest
  @CsvSource({
    "VIEW_STATE_LAGS, SHARED",
    "VIEW_STATE_RUNS_AHEAD, EXCLUSIVE",
    "VIEW_REFUSES_ASSERT_TRUE, EXCLUSIVE",
    "VIEW_SYNC_MISSES_WRITES, EXCLUSIVE"
  })
  void isReadAndRightAsSoonAsItIsBuilt(Quirk quirk, Writers writers) {
    doris.cluster.quirks.add(quirk);
    DorisGraph graph = fill(writers);

    assertThat(run(graph, CREATE.formatted(SUPPLY))).isEqualTo(5L);
    assertServed(graph, 5);
    run(graph, NEW_EDGE);
    assertThat(run(graph, COUNT)).isEqualTo(6L);
    run(graph, REFRESH);
    assertServed(graph, 6);
  }

  @ParameterizedTest
  @EnumSource(names = {"V3_0", "V3_1", "V4_0"})
  void isBuiltOnEachRelease(Release release) {

    doris.cluster.play(release);

    DorisGraph graph = fill(Writers.SHARED);

    run(graph, CREATE.formatted(SUPPLY));

    assertServed(graph, 5);
  }

  @Test
  void isDoneWithoutByAStatementThatFindsItEmpty() {
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    run(graph, CREATE.formatted(SUPPLY));
    String table = Iterables.getOnlyElement(tables());
    CompletableFuture<Object> whileEmpty = new CompletableFuture<>();
    doris.cluster.quirks.add(Quirk.VIEW_STATE_RUNS_AHEAD);
    doris.cluster.atRefresh.add(
        () -> whileEmpty.completeAsync(() -> run(graph, COUNT), Runnable::run));

    database.execute("REFRESH MATERIALIZED VIEW " + table + " COMPLETE");

    assertThat(whileEmpty.join()).isEqualTo(5L);
  }

  @Test
  void isNotRecordedIfItIsEmptyWhenItIsMeasured() {
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    CompletableFuture<Boolean> emptied = new CompletableFuture<>();
    CompletableFuture<Boolean> measured = new CompletableFuture<>();
    doris.cluster.listener =
        sql -> {
          if (sql.startsWith("SELECT s.pairs")) {
            doris.cluster.quirks.add(Quirk.VIEW_STATE_RUNS_AHEAD);
            doris.cluster.atRefresh.add(
                () -> {
                  emptied.complete(true);
                  measured.join();
                });
            database.execute("REFRESH MATERIALIZED VIEW " + tables().get(0) + " COMPLETE");
            emptied.join();
          }
        };

    try {
      assertThatThrownBy(() -> run(graph, CREATE.formatted(SUPPLY)))
          .hasMessageContaining("lacks the rows");
    } finally {
      measured.complete(true);
    }
    assertThat(run(graph, COUNT)).isEqualTo(5L);
  }

  @Test
  void aPathThatLeadsNowhereIsBuiltAndGivesNothing() {
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    String path = "out('stocks').out('ships')";

    assertThat(run(graph, CREATE.formatted(path))).isEqualTo(0L);

    assertThat(views(graph, "g.V()." + path)).containsExactly("v");
    assertThat(run(graph, "g.V()." + path + ".id().fold()")).isEqualTo(List.of());
  }

  @Test
  void isRefusedWithSharedWritersIfDorisDoesNotReportTheirWrites() {
    DorisGraph graph = fill(Writers.SHARED);
    run(graph, CREATE.formatted(SUPPLY));
    doris.cluster.quirks.add(Quirk.VIEW_SYNC_MISSES_WRITES);

    assertThatThrownBy(() -> run(open(), REFRESH)).hasMessageContaining("SyncWithBaseTables");
    database.execute(
        "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('main', 'x', 'riga', 'depot', 'bolt', 'part', 'stocks')");

    assertThat(run(graph, COUNT)).isEqualTo(6L);
    assertThat(tables()).isEmpty();
  }

  @Test
  void isRefusedIfItsWaysDoNotFitALong() {
    doris.cluster.missingFunctions.add("ASSERT_TRUE");
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    run(graph, "g.V('riga').as('r')" + ".addE('loop').from('r').to('r')".repeat(80));
    String nine = "out('loop')" + ".out('loop')".repeat(8);

    assertThatThrownBy(() -> run(graph, CREATE.formatted(nine + ".out('loop')")))
        .hasMessageStartingWith("LIMIT_EXCEEDED");
    assertThat(tables()).isEmpty();

    run(graph, CREATE.formatted(nine));
    assertThat(run(graph, "g.V()." + nine + ".count()")).isEqualTo(134_217_728_000_000_000L);
  }

  @Test
  void aRefreshThatAnotherProcessOvertakesTakesItsResult() {
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    run(graph, CREATE.formatted(SUPPLY));
    DorisGraph rival = open();
    doris.cluster.atRefresh.add(
        () -> {
          run(rival, NEW_EDGE);
          run(rival, REFRESH);
        });

    run(graph, REFRESH);

    assertServed(graph, 6);
    assertServed(rival, 6);
    assertThat(tables()).hasSize(1);
  }

  @Test
  void aRefreshWhoseTableIsDroppedJustBeforeItIsRecordedBuildsAnother() {
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    run(graph, CREATE.formatted(SUPPLY));
    DorisGraph rival = open();
    AtomicBoolean raced = new AtomicBoolean();
    doris.cluster.listener =
        sql -> {
          if (sql.startsWith("INSERT INTO graph_view") && !raced.getAndSet(true)) {
            run(rival, REFRESH);
          }
        };

    run(graph, REFRESH);

    assertThat(raced).isTrue();
    assertThat(database.execute("SELECT table_name FROM graph_view")).isEqualTo(tables());
    assertServed(graph, 5);
  }

  @Test
  void keepsItsRowsIfOtherWritesSpoilTheProbe() {
    DorisGraph graph = fill(Writers.SHARED);
    run(graph, CREATE.formatted(SUPPLY));
    DorisGraph other = open();
    for (int attempt = 0; attempt < 3; attempt++) {
      doris.cluster.atRefresh.add(
          () -> database.execute("UPDATE graph_view SET automatic = 0 WHERE view_name = 'v'"));
    }

    assertThatThrownBy(() -> run(other, REFRESH)).hasMessageStartingWith("WRITE_CONFLICT");

    assertServed(other, 5);
    assertThat(run(other, REFRESH)).isEqualTo(5L);
  }

  @Test
  void isReadFromItsNewTableAfterAnotherProcessHasRefreshedIt() {
    DorisGraph graph = fill(Writers.EXCLUSIVE);
    run(graph, CREATE.formatted(SUPPLY));
    run(open(), REFRESH);
    Trace trace = new Trace();

    assertThat(QueryContext.traced(trace, () -> run(graph, COUNT))).isEqualTo(5L);

    assertThat(Iterables.getLast(trace.entries()).sql())
        .contains(Iterables.getOnlyElement(tables()));
  }

  private void assertServed(DorisGraph graph, long count) {
    assertThat(views(graph, COUNT)).containsExactly("v");
    assertThat(run(graph, COUNT)).isEqualTo(count);
  }

  private List<String> tables() {
    return database.execute("SELECT Name FROM mv_infos('database' = '" + database.name() + "')");
  }

  private DorisGraph fill(Writers writers) {
    Setup.run(StoreSettings.of(settings), new TableOptions(2, 1, ""), writers);
    DorisGraph graph = open();
    run(graph, Samples.DEPOTS);
    return graph;
  }

  private DorisGraph open() {
    graphs.add(DorisGraph.open(settings));
    return Iterables.getLast(graphs);
  }

  /** Commits the traversal, and gives its first result. */
  @CanIgnoreReturnValue
  private static Object run(DorisGraph graph, String script) {
    Object first = Scripts.traversal(script, graph.traversal()).toList().get(0);
    graph.tx().commit();
    return first;
  }

  private static List<String> views(DorisGraph graph, String script) {
    return Explanation.of(Scripts.traversal(script, graph.traversal()), new DorisDialect()).views();
  }
}
