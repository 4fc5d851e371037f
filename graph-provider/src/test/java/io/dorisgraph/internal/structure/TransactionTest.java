package io.dorisgraph.internal.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.value.Attributes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionTest extends GraphTest {
  @BeforeEach
  void addTwoVertices() {
    commit("g.addV('n').property(id, 'a').property('count', 0).addV('n').property(id, 'b')");
  }

  @Test
  void showsItsWritesToItselfAloneUntilItCommits() {
    Oracle.answers(
        g,
        "g.V('a').property('count', 'many').addE('to').to(__.addV('n').property(id, 'c')); g.V('b').drop()");

    assertThat(g.V().has("count", "many").out().id().toList()).containsExactly("c");
    elsewhere(() -> assertThat(g.V().id().toList()).containsExactlyInAnyOrder("a", "b"));
    graph.tx().commit();
    elsewhere(() -> assertThat(g.V().id().toList()).containsExactlyInAnyOrder("a", "c"));
  }

  @Test
  void leavesNoTraceAfterARollback() {
    Vertex a = g.V("a").property("count", 1).next();
    Vertex added = graph.addVertex("name", "new");
    graph.tx().rollback();

    assertThat(a.<Integer>value("count")).isZero();
    assertThat(added.keys()).isEmpty();
    assertThat(g.V().count().next()).isEqualTo(2);
  }

  @Test
  void seesWhatOthersHaveCommittedSinceItsLastStatement() {
    assertThat(g.with("pushdown", false).V("a").out().toList()).isEmpty();
    elsewhere(() -> g.V("a").property("count", 5).addE("to").to(__.V("b")).iterate());

    assertThat(g.with("pushdown", false).V("a").has("count", 5).out().id().toList())
        .containsExactly("b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "g.V('a').property('x', 1)            | g.V('a').property('y', 2)            | WRITE_CONFLICT",
        "g.V('a').property('x', 1)            | g.V('a').drop()                      | WRITE_CONFLICT",
        "g.V('a').drop()                      | g.V('a').property('y', 2)            | WRITE_CONFLICT",
        "g.V('a').addE('to').to(__.V('b'))    | g.V('b').drop()                      | WRITE_CONFLICT",
        "g.V('b').drop()                      | g.V('a').addE('to').to(__.V('b'))    | WRITE_CONFLICT",
        "g.addV().property(id, 'c')           | g.addV().property(id, 'c')           | DUPLICATE_KEY"
      })
  void writesNothingIfAnotherGotThereFirst(String ours, String theirs, String code) {
    Oracle.answers(g, ours + "; g.addV('marker')");
    elsewhere(() -> Oracle.answers(g, theirs));

    assertThatThrownBy(graph.tx()::commit).hasMessageStartingWith(code);
    assertThat(graph.tx().isOpen()).isFalse();
    assertThat(g.V().hasLabel("marker").toList()).isEmpty();
  }

  @Test
  void losesNoUpdateAmongThreadsThatRetry() {
    Runnable increments =
        () -> {
          for (int done = 0; done < 15; ) {
            Vertex a = g.V("a").next();
            a.property("count", a.<Integer>value("count") + 1);
            done += catchThrowable(graph.tx()::commit) == null ? 1 : 0;
          }
        };
    CompletableFuture.allOf(
            Stream.generate(
                    () -> CompletableFuture.runAsync(increments, task -> new Thread(task).start()))
                .limit(4)
                .toArray(CompletableFuture[]::new))
        .join();

    assertThat(g.V("a").values("count").next()).isEqualTo(60);
  }

  @Test
  void usesAnIdAgainAfterRemovingItsElement() {
    commit("g.V('a').addE('old').to(__.V('b')).property(id, 'e')");
    Oracle.answers(
        g,
        "g.V('a').drop(); g.addV('new').property(id, 'a').addE('back').from(__.V('b')).property(id, 'e')");

    for (int pass = 0; pass < 2; pass++) {
      for (GraphTraversalSource source : List.of(g, g.with("pushdown", false))) {
        assertThat(source.V("b").bothE().label().toList()).containsExactly("back");
        assertThat(source.V("b").out().elementMap().toList())
            .containsExactly(Map.of(T.id, "a", T.label, "new"));
      }
      graph.tx().commit();
    }
  }

  @Test
  void keepsStatementsShortHoweverMuchItHasWritten() {
    IntStream.range(0, 100).forEach(i -> graph.addVertex(T.label, "bulk", "i", i));
    List<String> early =
        Explanation.of(g.V().has("i", P.gte(500)).count().asAdmin(), store().dialect()).sql();
    IntStream.range(100, 2_000).forEach(i -> graph.addVertex(T.label, "bulk", "i", i));
    Traversal.Admin<?, ?> count = g.V().has("i", P.gte(500)).count().asAdmin();

    assertThat(Explanation.of(count, store().dialect()).sql()).isEqualTo(early);
    assertThat(count.next()).isEqualTo(1_500L);
    g.V().has("i", P.lt(1_000)).drop().iterate();
    assertThat(g.V().hasLabel("bulk").count().next()).isEqualTo(1_000);
    graph.tx().commit();
    assertThat(g.V().values("i").min().next()).isEqualTo(1_000);
  }

  @Test
  void keepsWorldsApartWithinOneCommit() {
    try (BulkLoad load = store().newLoad("it's other")) {
      load.addVertex("a", "stranger", Attributes.NONE, 0);
      load.publish((origin, field) -> "");
    }
    GraphTraversalSource other = g.with("world", "it's other");
    other.V("a").addE("to").to(__.addV("new")).iterate();
    other.mergeV(Map.of(T.id, "b", T.label, "merged")).iterate();
    g.addV("home").iterate();
    graph.tx().commit();
    reopen();

    assertThat(g.V().label().toList()).containsExactlyInAnyOrder("n", "n", "home");
    assertThat(g.V().out().toList()).isEmpty();
    assertThat(g.with("world", "it's other").V().label().toList())
        .containsExactlyInAnyOrder("stranger", "new", "merged");
    assertThatThrownBy(() -> g.with("world", "nowhere").V().next())
        .hasMessageStartingWith("WORLD_NOT_FOUND");
  }
}
