package io.dorisgraph.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.PowerLawGraph;
import io.dorisgraph.benchmarks.graphs.SupplyChain;
import io.dorisgraph.benchmarks.peers.Contender;
import io.dorisgraph.benchmarks.peers.Peer;
import io.dorisgraph.benchmarks.peers.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
  @TempDir Path folder;

  @Test
  void theSocialWorkloadsHaveTinkerGraphsAnswers() throws Exception {
    agree(new PowerLawGraph(1_000, 5_000, 1), Peer.DORISGRAPH, Peer.SQL);
  }

  @Test
  void theSupplyChainHasTinkerGraphsAnswersWithAndWithoutViews() throws Exception {
    agree(new SupplyChain(30, 1), Peer.DORISGRAPH, Peer.VIEWS);
  }

  @Test
  void theSameSeedGivesTheSameGraph() throws IOException {
    new PowerLawGraph(100, 400, 7).write(folder.resolve("a"));
    new PowerLawGraph(100, 400, 7).write(folder.resolve("b"));

    assertThat(folder.resolve("a/edges.csv"))
        .hasSameBinaryContentAs(folder.resolve("b/edges.csv"))
        .content()
        .hasLineCount(401);
  }

  @Test
  void aTableGivesRatiosAndRefusesAnswersThatDiffer() {
    Comparison table = new Comparison("Times");
    table.add(
        "Ours",
        ImmutableMap.of(
            "a", new Figures.Figure(2, false, "x"), "b", new Figures.Figure(10, false, "y")));
    table.add(
        "Theirs",
        Map.of("a", new Figures.Figure(4, false, "x"), "b", new Figures.Figure(80, true, "")));
    table.checkAnswers();

    assertThat(table.text(List.of("a", "b")))
        .contains("| a | 2 | 4 (2×) |", "| b | 10 | >80 (8×) |", ">4× |");
    table.add("Wrong", Map.of("a", new Figures.Figure(1, false, "z")));
    assertThatThrownBy(table::checkAnswers).hasMessageContaining("'a' differ");
  }

  private void agree(Dataset dataset, Peer... peers) throws Exception {
    Site site = new Site(folder, Optional.empty());
    dataset.write(site.csv());
    Peer.DORISGRAPH.load(site);
    List<String> expected = answers(Peer.TINKERGRAPH, site, dataset);
    for (Peer peer : peers) {
      assertThat(answers(peer, site, dataset)).as(peer.title()).isEqualTo(expected);
    }
  }

  private static List<String> answers(Peer peer, Site site, Dataset dataset) throws Exception {
    List<String> starts = dataset.starts(site.csv());
    try (Contender contender = peer.open(site, dataset)) {
      return dataset.workloads().stream()
          .map(
              workload -> workload.name() + Answers.text(Answers.pass(contender, workload, starts)))
          .toList();
    }
  }
}
