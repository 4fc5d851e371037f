package io.dorisgraph.internal.graphindex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.structure.Database;
import java.time.Duration;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Asks which executor a traversal got, and whether its answer is that of SQL. */
public abstract class IndexFixture extends GraphTest {
  protected IndexFixture() {
    settings.setProperty(DorisGraph.EXECUTOR, "auto");
  }

  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  protected GraphIndex index() {
    return Database.of(graph).graphIndex();
  }

  protected GraphTraversalSource memory() {
    return g.with("executor", "memory");
  }

  /** Runs it, checks its answer, and says how it has run. */
  protected Choice run(GraphTraversalSource source, String query) {
    Traversal.Admin<?, ?> traversal = Scripts.traversal(query, source);
    assertThat(Oracle.answers(traversal, true))
        .as(query)
        .isEqualTo(Oracle.answers(source.with("executor", "sql"), query));
    return Explanation.of(traversal, store().dialect()).choice();
  }

  protected void assertRunsInMemory(GraphTraversalSource source, String query) {
    Choice choice = run(source, query);
    assertThat(choice.executor()).as("%s, because %s", query, choice.detail()).isEqualTo("memory");
  }

  /** Asks again and again, until the background has brought about such a choice. */
  protected void await(String query, Predicate<Choice> wanted) {
    assertTimeoutPreemptively(
        Duration.ofMinutes(1),
        () -> {
          while (!wanted.test(run(g, query))) {
            Thread.sleep(5);
          }
        });
  }

  /** On a server, a read first asks whether another process has committed. */
  protected long checks() {
    return store().has(EngineFeature.MULTI_PROCESS) ? 1 : 0;
  }
}
