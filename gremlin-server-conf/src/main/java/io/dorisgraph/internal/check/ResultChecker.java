package io.dorisgraph.internal.check;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.gremlin.Explanation;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Database;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Runs traversals on the engine, and compares their results with the expected ones. */
final class ResultChecker {
  /** Matches the statements that compute a result, as opposed to those that read the catalog. */
  private static final Pattern READS_ELEMENTS =
      Pattern.compile("\\b(entity_|graph_view_|graph_vector_)");

  /**
   * The traversals of a part.
   *
   * @param inJvm those with a step that did not run in SQL, which say less about the engine
   */
  record Count(int traversals, int inJvm) {}

  private final DorisGraph graph;
  private final Runnable step;
  private Count count = new Count(0, 0);

  ResultChecker(DorisGraph graph, Runnable step) {
    this.graph = graph;
    this.step = step;
  }

  Store store() {
    return Database.of(graph).store();
  }

  /** A source for which the engine gives every answer. */
  GraphTraversalSource source(String world) {
    return graph.traversal().with("world", world).with("cache", false).with("views", false);
  }

  void startCount() {
    count = new Count(0, 0);
  }

  Count count() {
    return count;
  }

  /** Gives the statements that it took, in their order. */
  @CanIgnoreReturnValue
  List<String> expect(GraphTraversalSource g, String traversal, List<?> results) {
    String expected = Answers.text(results);
    Trace trace = new Trace();
    String actual;
    try {
      actual = Answers.text(run(Scripts.traversal(traversal, g), trace));
    } catch (RuntimeException e) {
      rethrowIfStopped(e);
      if (isNoAnswer(e)) {
        throw e;
      }
      throw new MismatchException(traversal, expected, "", sql(trace), e);
    }
    if (!actual.equals(expected)) {
      throw new MismatchException(traversal, expected, actual, sql(trace), null);
    }
    return sql(trace);
  }

  List<?> run(Traversal.Admin<?, ?> traversal, Trace trace) {
    step.run();
    List<?> results = QueryContext.traced(trace, traversal::toList);
    // A service is no compiled step, but sends statements of its own.
    boolean inJvm =
        Steps.of(traversal).stream().noneMatch(StepKinds::callsService)
            && !Explanation.of(traversal, store().dialect()).fallbacks().isEmpty();
    count = new Count(count.traversals() + 1, count.inJvm() + (inJvm ? 1 : 0));
    return results;
  }

  /** An interrupt surfaces as whatever it happened to break, and is no fault of the engine. */
  void rethrowIfStopped(RuntimeException failure) {
    step.run();
    if (failure instanceof TraversalInterruptedException) {
      throw failure;
    }
  }

  /** Whether the engine never got to work on the traversal. */
  static boolean isNoAnswer(RuntimeException failure) {
    return failure instanceof DorisGraphException known
        && (known.code() == ErrorCode.FORBIDDEN || known.code() == ErrorCode.ENGINE_UNAVAILABLE);
  }

  static List<String> sql(Trace trace) {
    return trace.entries().stream()
        .map(Trace.Entry::sql)
        .filter(READS_ELEMENTS.asPredicate())
        .distinct()
        .toList();
  }
}
