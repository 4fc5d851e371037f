package io.dorisgraph.internal.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.services.MapService;
import io.dorisgraph.internal.structure.Workspace;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A cancel that comes while a service writes outside the transaction. */
@Timeout(60)
class RunningQueryTest {
  @TempDir Path folder;
  private final RunningQuery query = new RunningQuery(Author.UNKNOWN, null, () -> "", why -> {});
  private final AtomicInteger writes = new AtomicInteger();
  private DorisGraph graph;
  private GraphTraversalSource g;

  @BeforeEach
  void begin() {
    graph = DorisGraph.open(folder);
    graph
        .getServiceRegistry()
        .registerService(
            MapService.writing(
                "write",
                ImmutableMap.of(),
                (workspace, parameters) -> {
                  query.cancel(new DorisGraphException(ErrorCode.CANCELLED, "stopped"));
                  return MapService.answer(ImmutableMap.of("writes", writes.incrementAndGet()));
                }));
    g =
        Workspace.of(graph)
            .with(query.context(Caller.unrestricted(Author.UNKNOWN)))
            .graph()
            .traversal();
    assertThat(query.begin()).isTrue();
  }

  @AfterEach
  void end() {
    query.seal();
    graph.close();
  }

  @Test
  void theWriteIsStillReported() {
    assertThat(g.call("dorisgraph.write").select("writes").toList()).containsExactly(1);
  }

  @Test
  void endlessStepsAfterItAreStopped() {
    assertThatThrownBy(() -> g.call("dorisgraph.write").repeat(__.identity()).iterate())
        .isInstanceOf(TraversalInterruptedException.class);
  }

  @Test
  void noFurtherWriteBegins() {
    g.call("dorisgraph.write").iterate();
    assertThatThrownBy(() -> g.call("dorisgraph.write").iterate())
        .isInstanceOf(TraversalInterruptedException.class);
    assertThat(writes).hasValue(1);
  }
}
