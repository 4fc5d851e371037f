package io.dorisgraph.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.standin.DorisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ReducingBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.EmptyTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares random traversals with TinkerGraph, with and without pushdown: on committed data, under
 * a few uncommitted changes, and under enough of them to be staged. A difference is reported as the
 * smallest case that still shows it. See CONTRIBUTING.md for longer runs.
 */
class DifferentialTest extends GraphTest {
  private static final int TRAVERSALS_PER_STATE =
      Integer.getInteger("differential.traversals", 200) / 4;

  /** TinkerGraph fails when it compares two properties of edges that are both null. */
  private static final ImmutableList<String> NO_ANSWER =
      ImmutableList.of("fails on null properties");

  private final GraphTraversalSource oracle = Oracle.traversal(Oracle.open());
  private final List<String> writes = new ArrayList<>();

  static LongStream seeds() {
    long first = Long.getLong("differential.seed", 0);
    return LongStream.range(
        first,
        first + Long.getLong("differential.graphs", DorisServer.chosen().isPresent() ? 1 : 4));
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
      assertThat(outcome(() -> Oracle.answers(ours, script)))
          .as(script)
          .isEqualTo(outcome(() -> Oracle.answers(theirs, script)));
    }
  }

  private void compare(RandomGraph random) {
    for (int i = 0; i < TRAVERSALS_PER_STATE; i++) {
      Case found = new RandomTraversal(random).on(writes);
      Optional<String> difference = difference(found, g, oracle);
      if (difference.isPresent()) {
        Case small =
            found.shrink(
                each -> difference(each, g, oracle).isPresent(), each -> replay(each).isPresent());
        throw new AssertionError(
            small
                + "\n"
                + replay(small).orElse(difference.get())
                + "\nshrunk from "
                + found.query());
      }
    }
  }

  private Optional<String> replay(Case example) {
    GraphTraversalSource ours = Samples.newWorld(graph).traversal();
    GraphTraversalSource theirs = Oracle.traversal(Oracle.open());
    example.writes().forEach(script -> write(script, ours, theirs));
    return difference(example, ours, theirs);
  }

  private static Optional<String> difference(
      Case example, GraphTraversalSource ours, GraphTraversalSource theirs) {
    Function<GraphTraversalSource, Object> script = Scripts.prepare(example.query());
    AtomicReference<Object> asked = new AtomicReference<>();
    List<String> expected =
        outcome(
            () ->
                Oracle.answers(
                    asked.updateAndGet(none -> script.apply(theirs)), example.ordered()));
    if (expected.equals(NO_ANSWER)) {
      return Optional.empty();
    }
    // SQL need not compute a value that cannot reach the answer, so it may not come to fail on it.
    boolean mayBeSpared =
        expected.equals(List.of("fails with " + ArithmeticException.class.getName()));
    for (boolean pushdown :
        mayBeSpared || reducesWithoutInput(asked.get()) ? List.of(false) : List.of(true, false)) {
      List<String> actual =
          outcome(
              () ->
                  Oracle.answers(
                      script.apply(ours.with("pushdown", pushdown).with("cache", !pushdown)),
                      example.ordered()));
      if (!actual.equals(expected)) {
        return Optional.of(
            "only TinkerGraph gives %s%nonly pushdown=%s gives %s"
                .formatted(surplus(expected, actual), pushdown, surplus(actual, expected)));
      }
    }
    return Optional.empty();
  }

  /**
   * A local() that has had no input lets its child reduce when it is asked again. So on TinkerGraph
   * a count() after it gives both 0 and 1.
   */
  private static boolean reducesWithoutInput(Object hasRun) {
    return hasRun instanceof Traversal<?, ?> traversal
        && TraversalHelper.getStepsOfClass(LocalStep.class, traversal.asAdmin()).stream()
            .anyMatch(
                local ->
                    Steps.anyWithin(local, ReducingBarrierStep.class::isInstance)
                        && hasHadNoInput(local));
  }

  private static boolean hasHadNoInput(LocalStep<?, ?> local) {
    try {
      return FieldUtils.readField(local, "currentStart", true) instanceof EmptyTraverser;
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static String surplus(List<String> results, List<String> others) {
    return Ascii.truncate(
        Multisets.difference(TreeMultiset.create(results), TreeMultiset.create(others)).toString(),
        300,
        "...");
  }

  private static List<String> outcome(Supplier<List<String>> answers) {
    try {
      return answers.get();
    } catch (RuntimeException e) {
      if (e instanceof NullPointerException
          && Stream.of(e.getStackTrace())
              .limit(2)
              .anyMatch(at -> at.toString().contains("TinkerProperty.equals"))) {
        return NO_ANSWER;
      }
      boolean ours =
          e instanceof DorisGraphException
              || Stream.of(e.getStackTrace())
                  .limit(3)
                  .anyMatch(
                      at ->
                          at.getClassName()
                              .matches(".*(compile|pipeline|shape|render|engine)\\..*"));
      return List.of(
          "fails with "
              + (ours
                  ? e + " " + List.of(e.getStackTrace()).subList(0, 4)
                  : e.getClass().getName()));
    }
  }
}
