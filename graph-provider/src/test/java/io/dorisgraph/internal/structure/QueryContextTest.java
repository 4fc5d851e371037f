package io.dorisgraph.internal.structure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisServices;
import io.dorisgraph.GraphTest;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Roles;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.row.Author;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

class QueryContextTest extends GraphTest {
  private static final Caller ADMIN = Caller.unrestricted(Author.UNKNOWN);

  @Test
  void withoutACallerThereAreNoRights() {
    Graph nobodys = graphFor(QueryContext.NONE);

    assertThat(QueryContext.bound().caller().is(Role.READER, "default")).isFalse();
    assertThatThrownBy(() -> nobodys.traversal().V().toList()).hasMessageContaining("FORBIDDEN");
    assertThatThrownBy(nobodys::vertices).hasMessageContaining("FORBIDDEN");
    assertThatThrownBy(nobodys::addVertex).hasMessageContaining("FORBIDDEN");
    assertThatThrownBy(() -> DorisServices.fork("mine").on(nobodys.traversal()).iterate())
        .hasMessageContaining("FORBIDDEN");
  }

  @Test
  void aProgramThatOpensTheGraphMayDoAnythingOnAnyThread() {
    CompletableFuture.runAsync(
            () -> {
              g.addV().iterate();
              graph.tx().commit();
              DorisServices.fork("mine").on(g).iterate();
              graph.tx().commit();
            })
        .join();

    assertThat(g.with("world", "mine").V().count().next()).isEqualTo(1);
  }

  @Test
  void anElementKeepsItsReadersRolesOnAnotherThread() {
    g.addV().iterate();
    graph.tx().commit();
    Vertex vertex = graphFor(QueryContext.of(reader())).traversal().V().next();

    assertThatThrownBy(() -> CompletableFuture.runAsync(vertex::remove).join())
        .hasMessageContaining("FORBIDDEN");
  }

  @Test
  void aCommitTakesTheRolesOfWhoeverCommits() {
    g.addV().iterate();

    assertThatThrownBy(graphFor(QueryContext.of(reader())).tx()::commit)
        .hasMessageContaining("FORBIDDEN");
    assertThat(g.V().count().next()).isZero();
  }

  @Test
  void aCommitsStatementsReachOnlyTheTraceOfCommits() {
    Trace own = new Trace();
    Trace commits = new Trace();
    QueryContext context = QueryContext.of(ADMIN, List.of(own), List.of(commits), () -> false);
    Graph traced = graphFor(context);

    context.run(
        () -> {
          // A small commit would go to the journal, and have no statement.
          traced.addVertex("text", "x".repeat(300_000));
          traced.tx().commit();
          return true;
        });

    assertThat(commits.entries()).map(Trace.Entry::sql).contains("COMMIT");
    assertThat(own.entries()).map(Trace.Entry::sql).doesNotContain("COMMIT");
  }

  private Graph graphFor(QueryContext context) {
    return Workspace.of(graph).with(context).graph();
  }

  private static Caller reader() {
    Roles roles =
        new Roles() {
          @Override
          public Role role(String source) {
            return Role.READER;
          }

          @Override
          public Role role(String source, String world) {
            return Role.READER;
          }
        };
    return Caller.of(new Author("ada", null), () -> roles, "g");
  }
}
