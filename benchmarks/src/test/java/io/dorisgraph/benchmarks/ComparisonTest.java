package io.dorisgraph.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.benchmarks.graphs.SocialWorkloads;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private final Comparison table = new Comparison("Times");

  @Test
  void aRatioIsOverTheQueriesThatBothHaveRun() {
    table.add("Ours", Map.of("a", figure(List.of(1.0, 50.0, 90.0), "x", "y", "z")));
    table.add("Theirs", Map.of("a", figure(List.of(2.0), "x")));
    table.note("a", "Theirs", "Has another form.");
    table.checkAnswers();

    assertThat(table.text(List.of()))
        .contains("| a | 50 | 2 (2×) [1] |", "- [1] Has another form.");
  }

  @Test
  void aMeanSaysWhatWasBrokenOffOrHasFailed() {
    List<Workload> heavy = List.of(SocialWorkloads.CITIES, SocialWorkloads.TOP_TEN);
    String first = heavy.get(0).name();
    String second = heavy.get(1).name();
    table.add("Ours", Map.of(first, Figure.of(2), second, Figure.of(10)));
    table.add("Slow", Map.of(first, Figure.of(4), second, Figure.of(80, Figure.Outcome.CAPPED)));
    table.add("Frail", Map.of(first, Figure.of(1), second, Figure.of(0, Figure.Outcome.FAILED)));

    assertThat(table.text(heavy)).contains("| 10 | >80 (8×) | failed |", "| >4× | 0.5× (of 1) |");
    assertThat(table.againstTheFastest(heavy))
        .contains("2× as a geometric mean, and 0.5× at least");
  }

  @Test
  void answersThatDifferAreRefused() {
    table.add("Ours", Map.of("a", figure(List.of(1.0, 1.0), "x", "y")));
    table.add("Wrong", Map.of("a", figure(List.of(1.0, 1.0), "x", "z")));

    assertThatThrownBy(table::checkAnswers).hasMessageContaining("'a' differ", "query 2");
  }

  private static Figure figure(List<Double> times, String... answers) {
    return new Figure(
        times.get(times.size() / 2), Figure.Outcome.MEASURED, times, List.of(answers));
  }
}
