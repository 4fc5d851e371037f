package io.dorisgraph.internal.process;

import com.google.common.collect.Maps;
import io.dorisgraph.internal.process.compile.Compiler;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.process.pipeline.Segment;
import io.dorisgraph.internal.process.pipeline.ViewUse;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.store.PathView;
import io.dorisgraph.internal.store.Statement;
import io.dorisgraph.internal.structure.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/**
 * How a traversal would run, or how it has.
 *
 * @param sql its compiled statements, in the order of their steps
 * @param fallbacks the steps that are left to the JVM
 * @param views the names of those that the statements read
 * @param passedOver the other views of the world, each with the reason
 */
public record Explanation(
    List<String> sql,
    List<Fallback> fallbacks,
    List<String> views,
    Map<String, String> passedOver) {

  /**
   * A step that runs in the JVM, and why.
   *
   * @param culprit the name of the step that SQL cannot do, which may be within it or after it
   */
  public record Fallback(String step, String reason, String culprit) {}

  /** Why a run of steps ends where it does. */
  record Cause(String reason, Optional<String> culprit) {
    private static final String LINKED = "a later step ";

    Cause(String reason) {
      this(reason, Optional.empty());
    }

    static Cause of(Compiler.Declined declined) {
      return new Cause(declined.reason(), Optional.of(declined.culprit()));
    }

    /** The same cause, as that of an earlier step. Takes what the later one does. */
    Cause because(String link) {
      return reason.startsWith(LINKED)
          ? this
          : new Cause(
              LINKED + link + culprit.map(name -> " (" + name + ": " + reason + ")").orElse(""),
              culprit);
    }

    Fallback at(Step<?, ?> step) {
      return new Fallback(StepText.of(step), reason, culprit.orElse(Steps.name(step)));
    }
  }

  /** Explains a traversal without running it. It can still be run afterwards. */
  public static Explanation of(Traversal.Admin<?, ?> traversal, GraphDialect dialect) {
    if (!traversal.isLocked()) {
      Options.turnCachesOff(traversal);
      traversal.applyStrategies();
    }
    Workspace workspace = Workspace.of(traversal.getGraph().orElseThrow());
    List<Fallback> fallbacks = new ArrayList<>();
    boolean pushdown = Options.of(traversal).pushdown();
    Cause cause = new Cause(pushdown ? firstReason(traversal) : "the option 'pushdown' is false");
    for (Step<?, ?> step : Steps.of(traversal)) {
      if (step instanceof SqlStep compiled) {
        cause = compiled.run.end();
      } else if (step instanceof CachedReadStep cached) {
        cached.steps().stream()
            .filter(each -> !Steps.changesNothing(each))
            .forEach(
                each -> fallbacks.add(new Cause("the caches hold all that it reads").at(each)));
      } else if (!Steps.changesNothing(step) && !RunFinder.isEpilogue(step)) {
        fallbacks.add(cause.at(step));
        cause = pushdown ? new Cause("it follows a step that runs in the JVM") : cause;
      }
    }
    List<String> sql = new ArrayList<>();
    List<ViewUse> uses = new ArrayList<>();
    for (SqlStep step :
        TraversalHelper.getStepsOfAssignableClassRecursively(SqlStep.class, traversal)) {
      try {
        Segment segment = step.segment(dialect);
        Statement statement =
            Planner.of(workspace).statement(segment, workspace.buffer().world(), dialect);
        sql.add(workspace.redact(statement.sql(), dialect));
        uses.add(segment.views());
        step.retreat().ifPresent(retreat -> fallbacks.add(retreat.at(step)));
      } catch (Compiler.Declined declined) {
        fallbacks.add(Cause.of(declined).at(step));
      }
    }
    List<String> views =
        uses.stream()
            .flatMap(use -> use.used().stream())
            .map(each -> each.view().name())
            .distinct()
            .toList();
    Iterable<String> others =
        workspace.store().views().of(workspace.name()).stream()
            .map(PathView::name)
            .filter(name -> !views.contains(name))
            .toList();
    return new Explanation(
        sql, fallbacks, views, Maps.toMap(others, name -> whyPassedOver(name, uses)));
  }

  private static String whyPassedOver(String view, List<ViewUse> uses) {
    return uses.stream()
        .flatMap(use -> use.whyPassedOver(view).stream())
        .findFirst()
        .orElse("no compiled part of the traversal takes its hops");
  }

  private static String firstReason(Traversal.Admin<?, ?> traversal) {
    Step<?, ?> first = traversal.getStartStep();
    if (first instanceof GraphStep) {
      return "it is given more ids than one statement takes, or something that is no id";
    }
    return first instanceof InjectStep || first instanceof UnionStep
        ? "no step that reads the graph compiles with it"
        : "it has no SQL form";
  }
}
