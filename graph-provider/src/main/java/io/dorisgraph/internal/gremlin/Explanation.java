package io.dorisgraph.internal.gremlin;

import com.google.common.collect.Maps;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.executor.Choice;
import io.dorisgraph.internal.gremlin.step.StepKinds;
import io.dorisgraph.internal.gremlin.step.StepText;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.metadata.PathView;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.plan.PlanPrinter;
import io.dorisgraph.internal.planner.NotInSqlException;
import io.dorisgraph.internal.planner.PlannedQuery;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/**
 * How a traversal would run, or how it has run.
 *
 * @param choice its executor. Until it has run, the rest describes its SQL form in any case.
 * @param sql its compiled statements, in the order of their steps
 * @param plans the graph plan of each statement, as text
 * @param loops how the loops in those statements run
 * @param indexes the names of those that are asked for vertices before a statement is sent
 * @param fallbacks the steps that are left to the JVM
 * @param views the names of those that the statements read
 * @param passedOver the other views of the world, each with the reason
 */
public record Explanation(
    Choice choice,
    List<String> sql,
    List<String> plans,
    List<String> loops,
    List<String> indexes,
    List<Fallback> fallbacks,
    List<String> views,
    Map<String, String> passedOver) {

  /**
   * A step that runs in the JVM, and why.
   *
   * @param culprit what SQL cannot do: the name of this step or a later one, or of a part of the
   *     plan within one
   */
  public record Fallback(String step, String reason, String culprit) {}

  private static final Choice NO_STATEMENT =
      new Choice(Choice.Reason.NOT_SERVED, "none of its steps is compiled");

  /** Why a fragment ends where it does. */
  record Cause(String reason, Optional<String> culprit) {
    private static final String LINKED = "a later step ";

    Cause(String reason) {
      this(reason, Optional.empty());
    }

    /** Takes the name of the step that was declined, or that has the cause within it. */
    static Cause of(Unsupported reason, String step) {
      String culprit = reason.culprit().orElse(step);
      return new Cause(
          culprit.equals(step) ? reason.reason() : "of its " + culprit + ", " + reason.reason(),
          Optional.of(culprit));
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
      Options.markAsExplained(traversal);
      traversal.applyStrategies();
    }
    if (traversal.getStartStep() instanceof PreparedStep prepared) {
      return prepared
          .usual()
          .map(usual -> of(usual, dialect))
          .orElseGet(() -> inMemory(prepared.plan().choice(), prepared.plan(), List.of()));
    } else if (traversal.getStartStep() instanceof MemoryStep memory) {
      return memory
          .asSql()
          .map(sql -> of(sql, dialect, memory.choice()))
          .orElseGet(() -> inMemory(memory.choice(), memory.plan(), memory.laterSteps()));
    }
    Choice choice =
        TraversalHelper.getStepsOfAssignableClassRecursively(SqlStep.class, traversal).stream()
            .map(step -> step.fragment().backend().choice())
            .findFirst()
            .orElse(NO_STATEMENT);
    return of(traversal, dialect, choice);
  }

  /** Has {@code profile()} show the choice beside a step. */
  static void annotate(MutableMetrics metrics, Choice choice) {
    metrics.setAnnotation("executor", choice.executor());
    metrics.setAnnotation("because", choice.detail());
  }

  private static Explanation inMemory(Choice choice, MemoryPlan plan, List<Step<?, ?>> laterSteps) {
    Cause cause =
        new Cause(
            "no operator covers it or a step before it, so it reads elements of the graph index");
    List<Fallback> fallbacks =
        laterSteps.stream().filter(step -> !StepKinds.changesNothing(step)).map(cause::at).toList();
    return new Explanation(
        choice,
        List.of(),
        List.of(PlanPrinter.print(plan.query())),
        List.of(),
        List.of(),
        fallbacks,
        List.of(),
        Map.of());
  }

  private static Explanation of(
      Traversal.Admin<?, ?> traversal, GraphDialect dialect, Choice choice) {
    Workspace workspace = Workspace.of(traversal.getGraph().orElseThrow());
    List<Fallback> fallbacks = new ArrayList<>();
    boolean pushdown = Options.of(traversal).pushdown();
    Cause cause = new Cause(pushdown ? firstReason(traversal) : "the option 'pushdown' is false");
    for (Step<?, ?> step : Steps.of(traversal)) {
      if (step instanceof SqlStep compiled) {
        cause = compiled.fragment().end();
      } else if (!StepKinds.changesNothing(step) && !StepKinds.isEpilogue(step)) {
        fallbacks.add(cause.at(step));
        cause = pushdown ? new Cause("it follows a step that runs in the JVM") : cause;
      }
    }
    List<String> sql = new ArrayList<>();
    List<String> indexes = new ArrayList<>();
    List<PlannedQuery> planned = new ArrayList<>();
    for (SqlStep step :
        TraversalHelper.getStepsOfAssignableClassRecursively(SqlStep.class, traversal)) {
      try {
        PlannedQuery query = step.fragment().planSample(dialect);
        sql.add(workspace.redact(query.statement().get().sql(), dialect));
        planned.add(query);
        step.fragment().seek().ifPresent(seek -> indexes.add(seek.index().name()));
        step.retreat().ifPresent(retreat -> fallbacks.add(retreat.at(step)));
      } catch (NotInSqlException declined) {
        fallbacks.add(step.fragment().cause(declined).at(step));
      }
    }
    List<String> plans = planned.stream().map(each -> PlanPrinter.print(each.query())).toList();
    return new Explanation(
        choice,
        sql,
        plans,
        planned.stream().flatMap(each -> each.lowered().loops().stream()).distinct().toList(),
        indexes,
        fallbacks,
        viewsRead(planned),
        viewsPassedOver(workspace, planned));
  }

  static List<String> viewsRead(List<PlannedQuery> planned) {
    return planned.stream().flatMap(each -> each.choices().used().stream()).distinct().toList();
  }

  static Map<String, String> viewsPassedOver(Workspace workspace, List<PlannedQuery> planned) {
    if (!workspace.caller().is(Role.READER, workspace.name())) {
      // A query that only calls services needs no role in the world.
      return Map.of();
    }
    List<String> read = viewsRead(planned);
    return Maps.toMap(
        Database.of(workspace.graph()).store().views().of(workspace.name()).stream()
            .map(PathView::name)
            .filter(name -> !read.contains(name))
            .toList(),
        name -> whyPassedOver(name, planned));
  }

  private static String whyPassedOver(String view, List<PlannedQuery> planned) {
    return planned.stream()
        .flatMap(each -> each.choices().whyPassedOver(view).stream())
        .findFirst()
        .orElse("no compiled part of the traversal takes its hops");
  }

  private static String firstReason(Traversal.Admin<?, ?> traversal) {
    Step<?, ?> first = traversal.getStartStep();
    if (StepKinds.scans(first)) {
      return "it is given more ids than one statement takes, or something that is no id";
    }
    return StepKinds.makesFirstTraversers(first)
        ? "no step that reads the graph compiles with it"
        : "it has no SQL form";
  }
}
