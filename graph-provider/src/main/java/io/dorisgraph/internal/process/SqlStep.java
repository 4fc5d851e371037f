package io.dorisgraph.internal.process;

import io.dorisgraph.internal.process.compile.Compiler;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.process.pipeline.Segment;
import io.dorisgraph.internal.sql.connection.AssumptionFailed;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.List;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.EmptyTraversal;
import org.jspecify.annotations.Nullable;

/**
 * Runs a run of steps as SQL. It asks for their plan each time, which must fit the transaction's
 * changes and the key summary of that moment. Should a write since have made them impossible to
 * compile, it runs them in the JVM.
 */
abstract sealed class SqlStep extends EnclosingStep
    permits SqlStartStep, SqlSourceStep, SqlHopStep {
  private static final long serialVersionUID = 1L;

  final transient Run run;
  private transient @Nullable Results open;
  private transient Explanation.@Nullable Cause retreat;

  SqlStep(Traversal.Admin<?, ?> traversal, Run run) {
    super(traversal);
    this.run = run;
  }

  /** Moves the steps, which start at the index, into a new step in their place. */
  static void replace(Traversal.Admin<?, ?> traversal, int index, List<Step<?, ?>> steps, Run run) {
    SqlStep replacement;
    if (run.whole()) {
      replacement = new SqlStartStep(traversal, run);
    } else {
      replacement =
          steps.get(0) instanceof GraphStep
              ? new SqlSourceStep(traversal, run)
              : new SqlHopStep(traversal, run);
    }
    replacement.enclose(index, steps);
  }

  /** The steps as they would be compiled now. */
  Segment segment(GraphDialect dialect) throws Compiler.Declined {
    return run.plan(steps(), run.sampleContext(steps().get(0), dialect)).segment();
  }

  /** Starts the statement, unless the steps are better or only right in the JVM. */
  final Optional<Results> execute(List<String> inputs) {
    List<Step<?, ?>> steps = steps();
    if (steps.get(0) instanceof GraphStep<?, ?> source
        && source.getIds() != null
        && source.getIds().length > 0
        && steps.stream().skip(1).allMatch(Steps::changesNothing)) {
      // A bare look-up by id may find its element in the transaction's buffer, or prefetched.
      return Optional.empty();
    }
    try {
      open = run.start(traversal, steps, inputs);
      if (open != null) {
        return Optional.of(open);
      }
      retreat =
          new Explanation.Cause(
              "its repeat() has too many traversers for a loop to be finished before the first result");
    } catch (Compiler.Declined declined) {
      retreat = Explanation.Cause.of(declined);
    } catch (AssumptionFailed failed) {
      retreat =
          new Explanation.Cause(
              "its statement met a value that SQL would get wrong, or was too large");
    }
    return Optional.empty();
  }

  /** Why the steps have run in the JVM after all, if they have. */
  final Optional<Explanation.Cause> retreat() {
    return Optional.ofNullable(retreat);
  }

  @Override
  public void reset() {
    super.reset();
    // A clone is reset as it is made, and must leave its original's result open.
    if (open != null && !(traversal instanceof EmptyTraversal)) {
      open.close();
    }
    open = null;
  }

  @Override
  public void close() throws Exception {
    if (open != null) {
      open.close();
    }
    super.close();
  }

  @Override
  public String toString() {
    return "SqlStep(" + StepText.of(steps()) + ")";
  }
}
