package io.dorisgraph.internal.graphindex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.DorisServices;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.executor.Choice;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When the index is built, how it follows commits, and when it stands aside. */
class GraphIndexTest extends IndexFixture {
  private static final String NAMES = "g.V().out('ships').values('name')";

  @BeforeEach
  void fill() {
    commit(Samples.DEPOTS);
  }

  @Test
  void sqlAnswersUntilTheBackgroundHasBuiltIt() {
    assertThat(run(g, NAMES).reason()).isEqualTo(Choice.Reason.NOT_BUILT);
    await(NAMES, choice -> choice.reason() == Choice.Reason.COVERED);

    assertThat(statementsOf(() -> Oracle.answers(g, NAMES))).isEqualTo(checks());
  }

  @Test
  void itHoldsOnlyTheLabelsThatAreUsed() {
    assertRunsInMemory(memory(), NAMES);

    assertThat(index().statistics().edges())
        .isEqualTo(g.with("executor", "sql").E().hasLabel("ships").count().next());
  }

  @Test
  void stepsThatNoOperatorCoversSendNoStatementEither() {
    for (String query :
        List.of(
            "g.V('oslo').coin(1.0d).out('ships').out().values('name')",
            "g.V('graz').outE().properties().key()",
            "g.V().as('a').out('ships').coin(1.0d).inE().otherV().path().by(label)",
            "g.V().hasLabel('part').properties('alias').V('oslo').bothE().has('days').valueMap()",
            "g.withSack(1).V('oslo').outE('ships').sack(sum).by('days').sack()")) {
      assertThat(run(memory(), query).reason()).as(query).isEqualTo(Choice.Reason.PARTLY_COVERED);
      assertThat(statementsOf(() -> Oracle.answers(memory(), query))).as(query).isEqualTo(checks());
    }
  }

  @Test
  void itFollowsCommitsWithoutReadingAgain() {
    String everything = "g.V().bothE().as('e').otherV().select('e').elementMap()";
    List.of(NAMES, everything, "g.V()").forEach(query -> assertRunsInMemory(memory(), query));

    for (String write :
        List.of(
            "g.V('graz').property('name', 'Gratz')",
            "g.addV('depot').property(id, 'bern').property('name', 'Bern').addE('ships').from(V('oslo')).property(id, 'new')",
            "g.E('s1').property('days', 30)",
            "g.E('s2').drop().iterate(); g.addE('ships').from(V('bern')).to(V('bern')).property(id, 's2')",
            "g.V('riga').drop().iterate(); g.addV('part').property(id, 'riga')")) {
      commit(write);
      assertThat(statementsOf(() -> Oracle.answers(g, everything))).as(write).isEqualTo(checks());
      List.of(NAMES, everything, "g.V()").forEach(query -> assertRunsInMemory(g, query));
    }
  }

  @Test
  void aTransactionSeesItsOwnWritesAndNoOtherDoes() {
    assertRunsInMemory(memory(), NAMES);
    List<String> committed = Oracle.answers(g, NAMES);

    for (String write :
        List.of(
            "g.addE('ships').from(V('cork')).to(V('gear')).property(id, 'own')",
            "g.V('gear').property('name', 'Cog')",
            "g.E('own').drop()",
            "g.addE('ships').from(V('cork')).to(V('bolt')).property(id, 'own')",
            "g.V('riga').drop()")) {
      Oracle.answers(g, write);
      assertRunsInMemory(g, NAMES);
      assertRunsInMemory(memory(), "g.V().coin(1.0d).outE('ships').inV().valueMap()");
      elsewhere(() -> assertThat(Oracle.answers(g, NAMES)).isEqualTo(committed));
    }
    graph.tx().rollback();
    assertThat(Oracle.answers(g, NAMES)).isEqualTo(committed);
  }

  @Test
  void writesThatACommitHasOvertakenAreLeftToSql() {
    assertRunsInMemory(memory(), NAMES);
    Oracle.answers(g, "g.addE('ships').from(V('oslo')).to(V('gear'))");

    elsewhere(() -> g.V("cork").property("name", "Corcaigh").iterate());
    assertRunsInMemory(g, NAMES);
    elsewhere(() -> g.V("gear").drop().iterate());
    assertThat(run(g, NAMES).reason()).isEqualTo(Choice.Reason.NOT_SERVED);
  }

  @Test
  void anElementOfTheIndexCanBeWrittenAndLosesNoUpdate() {
    assertRunsInMemory(memory(), "g.V('oslo')");
    commit("g.V('oslo').property('bays', 13)");
    g.V("oslo").next().property("bays", 14);
    graph.tx().commit();

    Vertex oslo = g.V("oslo").next();
    elsewhere(() -> g.V("oslo").property("name", "Christiania").iterate());
    oslo.property("bays", oslo.<Integer>value("bays") + 1);
    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith("WRITE_CONFLICT");
    assertThat(g.V("oslo").values("bays").next()).isEqualTo(14);
  }

  @Test
  void aTraversalThatOutlastsItsTransactionSeesWhatThatCommitted() {
    Iterator<Vertex> results =
        memory().V("oslo", "oslo", "oslo").coin(1).out("stocks", "ships").hasId("riga").has("bays");
    while (results.hasNext()) {
      Vertex riga = results.next();
      riga.property("bays", riga.<Integer>value("bays") + 1);
      graph.tx().commit();
    }
    assertThat(g.V("riga").values("bays").next()).isEqualTo(7);
  }

  @Test
  void updatingOneElementAgainAndAgainTakesNoMoreMemory() {
    assertRunsInMemory(memory(), "g.V().has('name')");
    List<Long> sizes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      commit("g.V('oslo').property('name', 'Oslo" + i + "')");
      sizes.add(index().statistics().bytes());
    }
    assertThat(sizes).containsOnly(sizes.get(0));
  }

  @Test
  void aForkHasItsOwnChangesAndThePastIsLeftToSql() {
    long before = store().lastCommit();
    DorisServices.fork("plan").on(g).iterate();
    graph.tx().commit();
    GraphTraversalSource fork = g.with("world", "plan");
    assertRunsInMemory(memory(), NAMES);
    assertRunsInMemory(fork.with("executor", "memory"), NAMES);

    Oracle.answers(fork, "g.V('riga').drop()");
    commit("g.V('graz').property('name', 'Gratz')");
    assertRunsInMemory(fork, NAMES);
    assertRunsInMemory(g, NAMES);
    assertThat(Oracle.answers(fork, NAMES)).contains("String(Graz)").doesNotContain("String(Riga)");
    assertThat(run(memory().with("asOf", before), NAMES).reason())
        .isEqualTo(Choice.Reason.NOT_SERVED);
  }

  @Test
  void aLoadOrANewWorldOfTheSameNameIsReadAnew() throws IOException {
    assertRunsInMemory(memory(), "g.V().values('name')");
    g.io(
            Files.writeString(folder.resolve("more.csv"), "~id,~label,name\nbern,depot,Bern\n")
                .toString())
        .read()
        .iterate();
    graph.tx().commit();
    assertThat(Oracle.answers(g, "g.V().values('name')")).contains("String(Bern)");
    assertRunsInMemory(memory(), "g.V().values('name')");

    DorisServices.fork("plan").on(g).iterate();
    assertRunsInMemory(memory().with("world", "plan"), NAMES);
    DorisServices.dropWorld("plan").on(g).iterate();
    DorisServices.createWorld("plan").on(g).iterate();
    assertThat(Oracle.answers(memory().with("world", "plan"), NAMES)).isEmpty();
  }

  @Test
  void aRowThatIsTooLargeIsLeftToSqlButItsKeysAreNot() {
    g.V("riga").property("notes", "x".repeat(30_000)).iterate();
    graph.tx().commit();

    assertRunsInMemory(memory(), NAMES);
    assertThat(run(memory(), "g.V('oslo').out()").detail()).contains("too large");
    assertThat(run(memory(), "g.V('oslo').coin(1.0d).out().values('name')").detail())
        .contains("too large");
  }

  @Test
  void aSingleCommandBuildsNothing() {
    settings.clearProperty(DorisGraph.EXECUTOR);
    settings.setProperty(DorisGraph.PASSIVE, true);
    reopen();

    assertThat(run(g, NAMES).detail()).isEqualTo("a single command builds no graph index");
    assertThat(index().statistics().bytes()).isZero();
    assertRunsInMemory(memory(), NAMES);
  }

  @Test
  void explainAndProfileNameTheExecutorAndTheReason() {
    assertRunsInMemory(memory(), NAMES);

    Map<String, Object> explained =
        g.<Map<String, Object>>call("dorisgraph.explain", Map.of("query", NAMES)).next();
    assertThat(explained)
        .containsEntry("executor", "memory")
        .containsEntry("because", "the graph index holds all that it reads");
    assertThat(explained.get("sql")).asString().contains("entity_edge");
    assertThat(g.V().out("ships").profile().next().getMetrics(0).getAnnotations())
        .containsKey("because");
    assertThat(memory().V().out("ships").profile().next().getMetrics(0).getAnnotations())
        .containsEntry("executor", "memory");
    assertThat(
            g.with("cache", false).V().out("ships").profile().next().getMetrics(0).getAnnotations())
        .containsEntry("executor", "sql")
        .containsEntry("because", "the option 'cache' is false");
  }

  @Test
  void refusesAnUnknownExecutor() {
    assertThatThrownBy(() -> g.with("executor", "gpu").V().toList())
        .hasMessageContaining("takes 'auto', 'sql' or 'memory', not 'gpu'");
    settings.setProperty(DorisGraph.EXECUTOR, "gpu");
    assertThatThrownBy(this::reopen).hasMessageContaining("dorisgraph.executor", "'gpu'");
  }
}
