package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dorisgraph.DorisGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Requests that would hold a worker for ever. */
@Timeout(120)
class BusyWorkersTest {
  @TempDir Path folder;

  @Test
  void eachEndsAtItsDeadlineAndGivesTheWorkerBack() throws Exception {
    try (Served server = Served.start(DorisGraph.open(folder), Map.of("gremlinPool", 1))) {
      server.ask("g.addV().property('name', '" + "a".repeat(40) + "b').addE('self')");

      for (String steps :
          List.of(
              "has('name', regex('^(.*a){30}$'))",
              "repeat(out()).times(2000000000)",
              "repeat(".repeat(12) + "out()" + ").times(9)".repeat(12),
              nested("not(") + ".profile()",
              nested("local(") + ".explain()",
              "match(" + nested("not(") + ")")) {
        assertThatThrownBy(
                () -> server.ask("g.with('evaluationTimeout', 1000).V()." + steps), steps)
            .hasMessageContaining("more than 1000 ms");
      }
      // Built as bytecode, since the driver's own match() would print its argument too.
      GraphTraversal<?, ?> matching =
          Served.source(server.connect()).with("evaluationTimeout", 1_000).V();
      matching.asAdmin().getBytecode().addStep("match", nestedBytecode());
      assertThatThrownBy(matching::toList).hasMessageContaining("more than 1000 ms");
      assertThat(server.ask("g.V().count()")).containsExactly(1L);
    }
  }

  @Test
  void theServerIsNotReadyWhileNoWorkerIsFree() throws Exception {
    try (Served server =
        Served.start(DorisGraph.open(folder), Map.of("gremlinPool", 1, "evaluationTimeout", 0))) {
      CompletableFuture<?> endless = server.start("g.inject(1).repeat(identity())");
      await().until(() -> server.metric("dorisgraph_queries_running") == 1);

      assertThat(server.get("/health/ready").statusCode()).isEqualTo(503);
      assertThat(server.get("/health/live").statusCode()).isEqualTo(200);

      Object id =
          server
              .ask(
                  "g.call('dorisgraph.query.list').where(select('text').is(startingWith('g.inject'))).select('id')")
              .get(0);
      server.ask("g.call('dorisgraph.query.cancel', [id: '" + id + "'])");
      assertThatThrownBy(endless::join).hasMessageContaining("CANCELLED");
      await().until(() -> server.get("/health/ready").statusCode() == 200);
    }
  }

  private static String nested(String level) {
    return level.repeat(60) + "out()" + ")".repeat(60);
  }

  private static Bytecode nestedBytecode() {
    return Stream.<GraphTraversal<?, ?>>iterate(__.out(), __::not)
        .skip(40)
        .findFirst()
        .orElseThrow()
        .asAdmin()
        .getBytecode();
  }
}
