package io.dorisgraph.internal.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Joiner;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.structure.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The operators against TinkerGraph, on a graph that is large enough for what small ones never
 * reach: merged frontiers, bit sets, counting by codes, intersections, and other threads.
 */
@Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OperatorsTest {
  private static final int VERTICES = 5_000;

  @TempDir static Path folder;
  private static DorisGraph graph;
  private static GraphTraversalSource g;
  private static GraphTraversalSource theirs;

  @BeforeAll
  static void fill() throws IOException {
    TinkerGraph oracle = Oracle.open();
    Random random = new Random(1);
    StringBuilder vertices = new StringBuilder("~id,~label,age:int,city\n");
    StringBuilder edges = new StringBuilder("~id,~from,~to,~label,w:int\n");
    List<Vertex> all = new ArrayList<>();
    for (int i = 0; i < VERTICES; i++) {
      Vertex vertex =
          oracle.addVertex(
              T.id,
              "v" + i,
              T.label,
              i % 5 == 0 ? "firm" : "person",
              "age",
              random.nextInt(60),
              "city",
              "c" + random.nextInt(9));
      vertices
          .append(
              Joiner.on(',')
                  .join(vertex.id(), vertex.label(), vertex.value("age"), vertex.value("city")))
          .append('\n');
      all.add(vertex);
    }
    for (int i = 0; i < 4 * VERTICES; i++) {
      // One hub has a list that is longer than a batch.
      Vertex from =
          all.get(i < 1_100 ? VERTICES - 1 : random.nextInt(1 + random.nextInt(VERTICES)));
      Edge edge =
          from.addEdge(
              i % 4 == 0 ? "pays" : "knows",
              all.get(random.nextInt(1 + random.nextInt(VERTICES))),
              T.id,
              "e" + i,
              "w",
              random.nextInt(10));
      edges
          .append(
              Joiner.on(',')
                  .join(edge.id(), from.id(), edge.inVertex().id(), edge.label(), edge.value("w")))
          .append('\n');
    }
    graph = DorisGraph.open(folder.resolve("data"));
    g = graph.traversal().with("executor", "memory");
    theirs = Oracle.traversal(oracle);
    g.io(Files.writeString(folder.resolve("vertices.csv"), vertices).toString()).read().iterate();
    g.io(Files.writeString(folder.resolve("edges.csv"), edges).toString()).read().iterate();
    graph.tx().commit();

    // Some elements then lie in the layer of changes.
    Oracle.answers(g, "g.V().has('age').has('city').outE().has('w').inV()");
    for (GraphTraversalSource each : List.of(g, theirs)) {
      Oracle.answers(
          each,
          "g.V('v1', 'v2').property('city', 'new').property('age', 99).addE('knows').to(V('v3')).property('w', 3).iterate(); g.V('v4').drop()");
    }
    graph.tx().commit();
  }

  @AfterAll
  static void close() {
    graph.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.V().out().out().out().count()",
        "g.V().hasLabel('person').both('knows').both('pays').groupCount().by('city')",
        "g.V().out().groupCount().by(label)",
        "g.V().both().has('age', gt(40)).both('pays').count()",
        "g.V().hasLabel('person', 'firm').in('knows').groupCount().by('city')",
        "g.V().hasLabel('firm').in('knows').groupCount().by('city')",
        "g.V().out().out().values('age').sum()",
        "g.V('v0').out().out().out().out().dedup().count()",
        "g.V('v0', 'v9', 'v7').out().out().out().has('age', gt(50)).dedup().id()",
        "g.V().has('age', within(7, 99L)).out('knows').has('city', neq('c1')).count()",
        "g.V().has('firm', 'city', 'c3').outE().has('w', lt(4)).inV().out().count()",
        "g.V().as('a').out().out().out().where(eq('a')).count()",
        "g.V().as('a').both('pays').both('pays').where(both('knows').as('a')).count()",
        "g.V().as('a').out('pays').both('pays').where(neq('a')).not(out('knows').where(eq('a'))).out().count()",
        "g.V().as('a').out().out().out('pays').select('a').groupCount().by('city')",
        "g.V().out().as('a').both('knows').select('a').optional(inE('pays')).select('a').out().count()",
        "g.V().as('a').in('pays').as('b').has('age', gt(9)).out().select('b').in().select('a').values('age').sum()",
        "g.V().as('a').outE('pays').select('a').as('b').out().where(neq('b')).groupCount().by('city')",
        "g.V().hasLabel('firm').as('a').both().both().where(out().out('pays').where(eq('a'))).count()",
        "g.V().values('city').dedup().as('c').V().hasLabel('firm').out().not(in().values('city').where(eq('c'))).count()",
        "g.V().project('id', 'n').by(id).by(inE().count()).order().by(select('n'), desc).by('id').range(3, 20).fold()",
        "g.V().order().by('age', desc).by(out().out().count()).by(id).limit(30).id().fold()",
        "g.V().where(out().has('age', 7)).not(in('pays')).count()",
        "g.V().union(out('pays'), in('knows').in('pays')).out().out().count()",
        "g.V().coalesce(out('pays'), identity()).optional(in('pays')).out().count()",
        "g.V().out().group().by('city').by(values('age').max())",
        "g.V('v0').repeat(both().dedup()).emit().count()",
        "g.V('v7', 'v8').repeat(out()).emit(has('age', 3)).times(4).count()",
        "g.V('v0').out().aggregate('near').out().where(without('near')).dedup().count()",
        "g.V('v0').sideEffect(out('pays').aggregate('paid')).out().out().where(within('paid')).count()",
        "g.V('v0').has('age').as('a').sideEffect(both().values('city').aggregate('x')).out().where(values('city').where(within('x'))).select('a').count()",
        "g.V('v0').sideEffect(out().order().by(id).limit(3).aggregate('x').by('age')).cap('x').unfold().sum()",
        "g.V('v0').sideEffect(out('none').aggregate('x')).where(without('x')).path().by(id)",
        "g.V('none').sideEffect(out().aggregate('x')).cap('x').count(local)",
        "g.V('v7').repeat(both().simplePath()).until(hasId('v4999')).limit(1).path().count(local).is(gt(1)).count()",
        "g.V().values('age').is(lt(9)).aggregate('x').limit(1).V().values('age').where(within('x')).count()",
        "g.V().hasLabel('firm').as('a').out().as('b').math('floor((a - b) / 4) + abs(b % 3)').by('age').max()",
        "g.V('v7').out().as('a').out().out().path().from('a').by('age').unfold().fold().sum(local)",
        "g.E().hasLabel('pays').has('w', 3).outV().dedup().count()"
      })
  void answersAsTinkerGraphDoes(String query) {
    assertAnswers(query, Choice.Reason.COVERED);
  }

  private static void assertAnswers(String query, Choice.Reason reason) {
    Traversal.Admin<?, ?> traversal = Scripts.traversal(query, g);

    assertThat(Oracle.answers(traversal, true)).isEqualTo(Oracle.answers(theirs, query));
    assertThat(choice(traversal).reason()).as(choice(traversal).detail()).isEqualTo(reason);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.V().order().by('age').range(100, 140).id().fold()",
        "g.V().hasLabel('firm').out().dedup().order().by('city', desc).limit(25).id().fold()",
        "g.V().project('id', 'age').by(id).by('age').order().by('age').range(5, 30).fold()"
      })
  void tiesAreBrokenAsInSql(String query) {
    assertThat(Oracle.answers(g, query))
        .isEqualTo(Oracle.answers(g.with("executor", "sql"), query));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.V('v0').sideEffect(out().aggregate('x')).out().coin(1.0).out().where(within('x')).count()",
        "g.V('v0', 'v1').sideEffect(out().aggregate('x')).out().out().where(within('x')).count()",
        "g.V(['v0', 'v0']).sideEffect(out().aggregate('x')).cap('x').count(local)"
      })
  void tinkerPopsStepsGoOnWithASideEffect(String query) {
    assertAnswers(query, Choice.Reason.PARTLY_COVERED);
  }

  @Test
  void theCallerGetsWhatASideEffectHasCollected() {
    String query =
        "g.V('v0').sideEffect(out().id().aggregate('x')).out().id().where(within('x')).count()";
    Traversal.Admin<?, ?> ours = Scripts.traversal(query, g).iterate().asAdmin();
    Traversal.Admin<?, ?> expected = Scripts.traversal(query, theirs).iterate().asAdmin();
    assertThat(ours.getSideEffects().<Collection<Object>>get("x"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            expected.getSideEffects().<Collection<Object>>get("x"));
  }

  @Test
  void aLimitEndsWorkThatWouldNeverEnd() {
    assertThat(
            g.V()
                .as("a")
                .both()
                .both()
                .both()
                .both()
                .both()
                .both()
                .both()
                .both()
                .where(P.neq("a"))
                .limit(5)
                .toList())
        .hasSize(5);
    assertThat(g.V("v0").repeat(__.both()).emit().limit(5_000).count().next()).isEqualTo(5_000);
  }

  @Test
  void aMapThatDoublesWithEachStepCostsNoMoreThanItsSteps() {
    String doubling = "g.V('v7').id()" + ".project('x', 'y')".repeat(40);
    assertThat(Oracle.answers(g, doubling + ".select('x')".repeat(40)))
        .containsExactly("String(v7)");
  }

  @Test
  void resultsThatAreTooManyToHoldAreStreamedBySql() {
    String query = "g.V().both().both().path().by(id)";
    Oracle.answers(g, "g.V('v7').both().path()");
    Traversal.Admin<?, ?> traversal = Scripts.traversal(query, g.with("executor", "auto"));

    assertThat(traversal.next(3)).hasSize(3);
    assertThat(choice(traversal).reason()).isEqualTo(Choice.Reason.COST);
    CloseableIterator.closeIterator(traversal);
  }

  @Test
  void tinkerPopsStepsGetOnlyAsMuchAsTheyAreFasterAt() {
    String steps = ".coin(1.0d).out().out().count()";
    Oracle.answers(g, "g.V('v7')" + steps);

    Map.of("g.V('v7')", Choice.Reason.PARTLY_COVERED, "g.V()", Choice.Reason.COST)
        .forEach(
            (start, reason) -> {
              Traversal.Admin<?, ?> traversal =
                  Scripts.traversal(start + steps, g.with("executor", "auto"));
              assertThat(Oracle.answers(traversal, true))
                  .isEqualTo(Oracle.answers(theirs, start + steps));
              assertThat(choice(traversal).reason()).isEqualTo(reason);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g.V().both().both().both().both().both().both().both().both().simplePath().count()",
        "g.V().where(V().where(V().has('age', lt(-1)))).count()",
        "g.V().constant('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab').is(regex('(.*a){30}$')).count()"
      })
  void anInterruptEndsTheOperatorsOnAllThreads(String query) throws Exception {
    Oracle.answers(g, "g.V('v7').has('age').both().count()");
    CompletableFuture<Throwable> outcome = new CompletableFuture<>();
    Thread thread =
        new Thread(() -> outcome.complete(catchThrowable(() -> Oracle.answers(g, query))));
    thread.start();
    while (Stream.of(thread.getStackTrace())
        .noneMatch(frame -> frame.getClassName().contains("executor.operator"))) {
      Thread.sleep(1);
    }
    thread.interrupt();

    assertThat(outcome.get()).isInstanceOf(TraversalInterruptedException.class);
    assertThat(Thread.getAllStackTraces().values().stream().flatMap(Stream::of))
        .noneMatch(frame -> frame.getClassName().contains("executor.function"));
  }

  private static Choice choice(Traversal.Admin<?, ?> traversal) {
    return Explanation.of(traversal, Database.of(graph).store().dialect()).choice();
  }
}
