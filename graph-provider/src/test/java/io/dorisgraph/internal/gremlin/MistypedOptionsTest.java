package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MistypedOptionsTest {
  @Test
  void aSlipIsRefusedAndOtherNamesPass(@TempDir Path folder) {
    try (DorisGraph graph = DorisGraph.open(folder)) {
      Map.of(
              "wrold",
              "world",
              "World",
              "world",
              "as_of",
              "asOf",
              "view",
              "views",
              "pushDown",
              "pushdown")
          .forEach(
              (typed, meant) ->
                  assertThatThrownBy(() -> graph.traversal().with(typed, "x").V().toList())
                      .hasMessageEndingWith("no option '%s'; the nearest is '%s'", typed, meant));
      for (String name :
          List.of("evaluationTimeout", "batchSize", "requestId", "userAgent", "word1")) {
        assertThat(graph.traversal().with(name, 1).V().toList()).isEmpty();
      }
    }
  }
}
