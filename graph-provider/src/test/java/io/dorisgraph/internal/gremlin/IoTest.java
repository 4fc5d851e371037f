package io.dorisgraph.internal.gremlin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.structure.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.IO;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IoTest extends GraphTest {
  @ParameterizedTest
  @ValueSource(strings = {"json", "xml", "kryo"})
  void writesAWorldAndReadsItIntoAnother(String ending) {
    Graph source = Samples.newWorld(graph);
    Samples.copy(TinkerFactory.createModern(), source);
    graph.tx().commit();
    String file = folder.resolve("graph." + ending).toString();

    g.with("world", Workspace.of(source).name()).io(file).write().iterate();
    g.io(file).read().iterate();

    assertThat(g.V().elementMap().toSet())
        .hasSize(6)
        .isEqualTo(source.traversal().V().elementMap().toSet());
    assertThat(g.E().elementMap().toSet())
        .hasSize(6)
        .isEqualTo(source.traversal().E().elementMap().toSet());
  }

  @Test
  void readsAnyFormatInBulkAndIntoTheNamedWorld() throws IOException {
    String world = Workspace.of(Samples.newWorld(graph)).name();
    String file =
        Files.writeString(
                folder.resolve("p.csv"),
                IntStream.range(0, 500).mapToObj(i -> i + "\n").collect(joining("", "~id\n", "")))
            .toString();

    assertThat(statementsOf(() -> g.with("world", world).io(file).read().iterate())).isLessThan(50);
    assertThat(g.with("world", world).V().count().next()).isEqualTo(500);
    assertThat(g.V().count().next()).isZero();
    assertThatThrownBy(() -> g.with("world", world).io(file).read().iterate())
        .hasMessageStartingWith("DUPLICATE_KEY");
  }

  @Test
  void aNamedReaderIsTinkerPopsOwn() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("ends"), "<graphml><edge source='a' target='b'/></graphml>");

    g.io(file.toString()).with(IO.reader, IO.graphml).read().iterate();
    assertThat(g.V("a").out().id().toList()).containsExactly("b");
  }
}
