package io.dorisgraph.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CaseTest {
  @Test
  void shrinksToTheStepsAndWritesThatMatter() {
    Chain inner = new Chain(List.of(link("out()"), link("limit(1)")));
    Chain chain =
        new Chain(
            List.of(
                link("V()"),
                link("both()"),
                link("union($, $)", inner, new Chain(List.of(link("id()")))),
                link("count()")));
    List<String> writes = IntStream.range(0, 21).mapToObj(i -> "write " + i).toList();
    Predicate<Case> fails =
        each ->
            each.query().matches("g.V\\(\\).*limit.*")
                && each.writes().containsAll(List.of("write 4", "write 17"));

    Case small = new Case(writes, "g", chain, false).shrink(fails, fails);

    assertThat(small.query()).isEqualTo("g.V().limit(1)");
    assertThat(small.writes()).containsExactly("write 4", "write 17");
  }

  private static Chain.Link link(String template, Chain... children) {
    return new Chain.Link(template, List.of(children));
  }
}
