package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.admin.Setup;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.dialect.DorisDialect;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import io.dorisgraph.standin.sql.Cluster.Mishap;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Views and caches on the stand-in, while other processes and programs write. */
@Tag("server")
class OtherProcessesTest {
  private static final String VIEW =
      "g.call('dorisgraph.view.create', [name: 'supply', path: \"out('ships').out('stocks')\"])";
  private static final String COUNT = "g.V().out('ships').out('stocks').count()";
  private static final String NEW_EDGE =
      "g.addE('stocks').from(V('riga')).to(V('gear')).iterate(); g.tx().commit()";
  private static final String FOREIGN_EDGE =
      "INSERT INTO entity_edge (world_id, edge_id, source_id, source_type, target_id, target_type, relation_type) VALUES ('main', 'x', 'riga', 'depot', 'bolt', 'part', 'stocks')";

  private final StandIn doris = new StandIn(1, null);
  private final TestDatabase database = doris.newDatabase();
  private final List<DorisGraph> graphs = new ArrayList<>();

  @AfterEach
  void close() throws SQLException {
    graphs.forEach(DorisGraph::close);
    doris.close();
  }

  @Test
  void anotherProcessesCommitIsSeenAtOnce() {
    DorisGraph graph = fill(Writers.EXCLUSIVE, 3_600);
    run(graph, VIEW);
    String small = "g.V('riga').out().count()";
    String uncached = COUNT.replace("g.", "g.with('cache', false).");
    DorisGraph second = open(3_600);
    DorisGraph third = open(3_600);
    IntStream.range(0, 3)
        .forEach(
            i ->
                assertThat(List.of(run(graph, COUNT), run(second, small))).containsExactly(5L, 1L));

    run(open(0), NEW_EDGE);

    assertThat(List.of(run(graph, COUNT), run(second, small), run(third, uncached)))
        .containsExactly(6L, 2L, 6L);
  }

  @Test
  void theGraphIndexFollowsAnotherProcessesCommitsByTheirEvents() {
    DorisGraph graph = fill(Writers.EXCLUSIVE, 3_600);
    DorisGraph other = open(0);
    GraphTraversalSource auto = graph.traversal().with("executor", "auto");
    assertThat(Oracle.answers(auto.with("executor", "memory"), COUNT)).containsExactly("Long(5)");

    for (String write :
        List.of(
            NEW_EDGE,
            NEW_EDGE + "; " + NEW_EDGE + "; " + NEW_EDGE,
            "g.E('s1').drop().iterate(); g.addE('ships').from(V('cork')).to(V('graz')).property(id, 's1').iterate(); g.tx().commit()",
            "g.call('dorisgraph.world.tag', [name: 'now']).iterate(); g.V('graz').drop().iterate(); g.tx().commit()")) {
      run(other, write);
      long served = Database.of(graph).executor().count(Choice.Reason.COVERED);
      assertThat(Oracle.answers(auto, COUNT))
          .isEqualTo(Oracle.answers(other.traversal().with("cache", false), COUNT));
      assertThat(Database.of(graph).executor().count(Choice.Reason.COVERED)).isEqualTo(served + 1);
    }
  }

  @Test
  void anotherProgramsRowsAreSeenOnceTheTimeIsUp() {
    DorisGraph patient = fill(Writers.SHARED, 3_600);
    run(patient, VIEW);
    DorisGraph strict = open(0);
    assertThat(
            List.of(
                run(patient, "g.E().count()"), run(strict, "g.E().count()"), run(strict, COUNT)))
        .containsExactly(8L, 8L, 5L);
    assertThat(views(strict)).containsExactly("supply");

    database.execute(FOREIGN_EDGE);

    assertThat(
            List.of(
                run(patient, "g.E().count()"), run(strict, "g.E().count()"), run(strict, COUNT)))
        .containsExactly(8L, 9L, 6L);
    assertThat(run(patient, "g.with('cache', false).E().count()")).isEqualTo(9L);
    assertThat(views(strict)).isEmpty();
    run(strict, "g.call('dorisgraph.view.refresh')");
    assertThat(views(strict)).containsExactly("supply");
    assertThat(run(strict, COUNT)).isEqualTo(6L);
  }

  @Test
  void whatAnotherProcessDoesToAWorldIsSeenByTheNextStatement() {
    DorisGraph other = fill(Writers.EXCLUSIVE, 0);
    DorisGraph graph = open(0);
    String count = "g.with('world', 'x').with('cache', false).E().count()";
    String call = "g.call('dorisgraph.world.%s', [name: '%s'])";
    run(other, call.formatted("create", "x"));
    assertThat(run(graph, count)).isEqualTo(0L);

    run(other, call.formatted("drop", "x"));
    run(other, call.formatted("fork", "x"));
    run(other, "g.with('world', 'x').E('s1').drop().iterate(); g.tx().commit()");
    assertThat(run(graph, count)).isEqualTo(7L);

    run(other, call.formatted("detach", "x"));
    assertThat(run(graph, count)).isEqualTo(7L);

    Traversal.Admin<?, ?> past =
        Scripts.traversal("g.with('asOf', 1).with('cache', false).E().count()", graph.traversal());
    past.applyStrategies();
    run(other, "g.E().drop().iterate(); g.tx().commit()");
    run(other, "g.call('dorisgraph.world.purge', [keep: '0s'])");
    assertThatThrownBy(past::next).hasMessageContaining("has been purged");

    run(other, call.formatted("drop", "x"));
    assertThatThrownBy(() -> run(graph, count)).hasMessageStartingWith("WORLD_NOT_FOUND");
  }

  @Test
  void aTraversalThatRunsAgainAsksAgain() {
    DorisGraph graph = fill(Writers.EXCLUSIVE, 0);
    IntStream.range(0, 2).forEach(i -> run(graph, "g.V('riga').out().count()"));
    List<Traversal.Admin<?, ?>> both =
        Stream.of("g.E().count()", "g.V('riga').out().count()")
            .<Traversal.Admin<?, ?>>map(query -> Scripts.traversal(query, graph.traversal()))
            .toList();
    assertThat(both).<Object>map(Traversal::next).containsExactly(8L, 1L);

    run(open(0), NEW_EDGE);
    both.forEach(Traversal.Admin::reset);

    assertThat(both).<Object>map(Traversal::next).containsExactly(9L, 2L);
  }

  @Test
  void anEndWithAWrongLabelGivesOneAnswerWarmOrCold() {
    DorisGraph graph = fill(Writers.SHARED, 3_600);
    database.execute(FOREIGN_EDGE.replace("'part'", "'piece'"));

    IntStream.range(0, 3)
        .forEach(
            i ->
                assertThat(run(graph, "g.V('riga').out('stocks').values('name')"))
                    .isEqualTo("Bolt"));
  }

  @Test
  void aWriteNeverStartsFromARowThatLags() {
    DorisGraph graph = fill(Writers.SHARED, 3_600);
    IntStream.range(0, 3).forEach(i -> run(graph, "g.V('cork').valueMap()"));
    database.execute(
        "UPDATE entity_common SET attributes = '{\"bays\": 3}' WHERE instance_id = 'cork'");

    run(graph, "g.V('cork').property('open', true).iterate(); g.tx().commit()");

    assertThat(run(graph, "g.V('cork').values('bays')")).isEqualTo(3);
  }

  @Test
  void aRefreshThatFailsOrIsOvertakenLeavesTheViewStale() {
    DorisGraph graph = fill(Writers.EXCLUSIVE, 0);
    doris.cluster.mishaps.add(Mishap.REFRESH_FAILS);
    assertThatThrownBy(() -> run(graph, VIEW)).hasMessageContaining("MEM_LIMIT_EXCEEDED");
    assertThat(
            database.execute("SELECT Name FROM mv_infos('database' = '" + database.name() + "')"))
        .isEmpty();
    run(graph, VIEW);
    run(graph, NEW_EDGE);

    doris.cluster.mishaps.add(Mishap.REFRESH_FAILS);
    assertThatThrownBy(() -> run(graph, "g.call('dorisgraph.view.refresh')"))
        .hasMessageStartingWith("ENGINE_ERROR");
    assertThat(run(graph, COUNT)).isEqualTo(6L);
    DorisGraph rival = open(0);
    doris.cluster.atRefresh.add(() -> run(rival, NEW_EDGE));
    run(graph, "g.call('dorisgraph.view.refresh')");
    assertThat(run(graph, COUNT)).isEqualTo(7L);
  }

  @Test
  void aViewThatAnotherProcessHasReplacedIsNotRead() {
    DorisGraph graph = fill(Writers.EXCLUSIVE, 0);
    run(graph, VIEW);

    run(
        open(0),
        "g.call('dorisgraph.view.drop', [name: 'supply']); "
            + VIEW.replace("out('stocks')", "in()"));

    assertThat(run(graph, COUNT)).isEqualTo(5L);
  }

  @Test
  void anotherProcessesUniqueKeysAndUpsertsCount() {
    DorisGraph graph = fill(Writers.SHARED, 0);
    DorisGraph rival = open(0);
    String upsert = "g.mergeV([(label): 'user', name: 'ada']).next()";
    run(graph, upsert);
    run(rival, upsert + "; g.tx().commit()");
    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith("WRITE_CONFLICT");

    run(rival, "g.call('dorisgraph.index.create', [type: 'unique', label: 'user', keys: 'name'])");
    graph.addVertex(T.label, "user", "name", "ada");
    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith("DUPLICATE_KEY");

    run(rival, "g.V('riga').property('n', 1).iterate(); g.tx().commit()");
    run(graph, "g.V('riga').property('n', 2).iterate(); g.tx().commit()");
    assertThat(run(rival, "g.V('riga').values('n')")).isEqualTo(2);

    run(rival, "g.tx().rollback(); g.V('riga').property('n', 3).iterate(); g.tx().commit()");
    graph.vertices("riga").next().property("n", 4);
    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith("WRITE_CONFLICT");
    graph.vertices("riga").next().property("n", 4);
    graph.tx().commit();
  }

  private DorisGraph fill(Writers writers, int ttl) {
    Setup.run(StoreSettings.of(settings(ttl)), new TableOptions(2, 1, ""), writers);
    DorisGraph graph = open(ttl);
    run(graph, Samples.DEPOTS + ".iterate(); g.tx().commit()");
    return graph;
  }

  private DorisGraph open(int ttl) {
    graphs.add(DorisGraph.open(settings(ttl)));
    return Iterables.getLast(graphs);
  }

  private Configuration settings(int ttl) {
    return new MapConfiguration(
        Map.of(
            DorisGraph.EXECUTOR,
            "sql",
            DorisGraph.URL,
            database.url(),
            DorisGraph.CACHE_TTL_SECONDS,
            ttl));
  }

  private static Object run(DorisGraph graph, String script) {
    Object result = Scripts.evaluate(script, graph.traversal());
    return result instanceof Traversal<?, ?> traversal ? traversal.toList().get(0) : result;
  }

  private static List<String> views(DorisGraph graph) {
    return Explanation.of(Scripts.traversal(COUNT, graph.traversal()), new DorisDialect()).views();
  }
}
