package io.dorisgraph.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.process.Explanation;
import io.dorisgraph.standin.DorisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares random traversals with TinkerGraph, with and without pushdown: on committed data, under
 * a few uncommitted changes, and under enough of them to be staged. A difference is reported as the
 * smallest case that still shows it. Run more graphs with -Ddifferential.graphs=N.
 */
class DifferentialTest extends GraphTest {
  private static final int TRAVERSALS_PER_STATE = 50;

  private final GraphTraversalSource oracle = Oracle.traversal(Oracle.open());
  private final List<String> writes = new ArrayList<>();

  static LongStream seeds() {
    long first = Long.getLong("differential.seed", 0);
    return LongStream.range(first, first + Long.getLong("differential.graphs", DorisServer.chosen().isPresent() ? 1 : 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void answersAsTinkerGraphDoes(long seed) {
    RandomGraph random = new RandomGraph(seed);
    random.graph().forEach(this::write);
    write(Case.COMMIT);
    compare(random);

    IntStream.range(0, 5).mapToObj(random::change).forEach(this::write);
    compare(random);

    IntStream.range(5, 90).mapToObj(random::change).forEach(this::write);
    compare(random);

    write(Case.COMMIT);
    reopen();
    compare(random);
  }

  private void write(String script) {
    writes.add(script);
    write(script, g, oracle);
  }

  private void write(String script, GraphTraversalSource ours, GraphTraversalSource theirs) {
    if (script.equals(Case.COMMIT)) {
      graph.tx().commit();
    } else {
      assertThat(outcome(ours, script, true)).as(script).isEqualTo(outcome(theirs, script, true));
    }
  }

  private void compare(RandomGraph random) {
    for (int i = 0; i < TRAVERSALS_PER_STATE; i++) {
      Case found = new RandomTraversal(random).on(writes);
      Optional<String> difference = difference(found, g, oracle);
      if (Boolean.getBoolean("stats")) {
        List<String> o = outcome(oracle, found.query(), true);
        String f;
        try { f = Explanation.of(Scripts.traversal(found.query(), g), store().dialect()).fallbacks().stream().findFirst().map(x -> x.culprit() + " " + x.reason().replaceAll("'.*'|type .*", "")).orElse("SQL"); } catch (RuntimeException e) { f = "invalid " + e + found.query(); }
        System.out.println("STAT " + (o.isEmpty() ? "empty" : o.get(0).startsWith("fails") ? "error" : "rows") + " " + f);
      }
      if (difference.isPresent() && Boolean.getBoolean("dev")) {
        Case small = found.shrink(each -> difference(each, g, oracle).isPresent(), each -> false);
        System.out.println("DIFF " + small.query() + "\n     " + difference(small, g, oracle).orElse("flaky").replace("\n", "\n     ") + "\n     from " + found.query());
      } else if (difference.isPresent()) {
        Case small = found.shrink(each -> difference(each, g, oracle).isPresent(), each -> replay(each).isPresent());
        throw new AssertionError(small + "\n" + replay(small).orElse(difference.get()) + "\nshrunk from " + found.query());
      }
    }
  }

  private Optional<String> replay(Case example) {
    GraphTraversalSource ours = Samples.newWorld(graph).traversal();
    GraphTraversalSource theirs = Oracle.traversal(Oracle.open());
    example.writes().forEach(script -> write(script, ours, theirs));
    return difference(example, ours, theirs);
  }

  private static Optional<String> difference(Case example, GraphTraversalSource ours, GraphTraversalSource theirs) {
    List<String> expected = outcome(theirs, example.query(), example.ordered());
    for (boolean pushdown : List.of(true, false)) {
      List<String> actual = outcome(ours.with("pushdown", pushdown), example.query(), example.ordered());
      if (!actual.equals(expected)) {
        return Optional.of("only TinkerGraph gives %s%nonly pushdown=%s gives %s".formatted(surplus(expected, actual), pushdown, surplus(actual, expected)));
      }
    }
    return Optional.empty();
  }

  private static String surplus(List<String> results, List<String> others) {
    return Ascii.truncate(Multisets.difference(TreeMultiset.create(results), TreeMultiset.create(others)).toString(), 300, "...");
  }

  private static List<String> outcome(GraphTraversalSource source, String script, boolean ordered) {
    try {
      return Oracle.answers(source, script, ordered);
    } catch (RuntimeException e) {
      boolean ours = e instanceof DorisGraphException || (e.getStackTrace().length > 0 && Stream.of(e.getStackTrace()).limit(4).anyMatch(at -> at.getClassName().contains("internal.process") || at.getClassName().contains("internal.render")));
      return List.of("fails with " + (ours ? e + " " + List.of(e.getStackTrace()).subList(0, 4) : e.getClass().getName()));
    }
  }
}
