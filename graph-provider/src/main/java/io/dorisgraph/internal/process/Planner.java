package io.dorisgraph.internal.process;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.language.GremlinText;
import io.dorisgraph.internal.process.compile.Compiler;
import io.dorisgraph.internal.process.compile.Steps;
import io.dorisgraph.internal.process.pipeline.Context;
import io.dorisgraph.internal.process.pipeline.Segment;
import io.dorisgraph.internal.process.route.Shortcut;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Statement;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.structure.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;

/** Compiles runs of steps, and keeps the plans of those that start a traversal. */
final class Planner {
  private static final int STEP_BYTES = 4_000;
  private static final int CHARACTER_BYTES = 40;

  /** A compiled run, and its statement for the graph's engine. */
  record Plan(Segment segment, Supplier<Statement> statement, int weight) {}

  /** A commit that bears on a plan changes its context, in the keys or in the views. */
  private record Key(String signature, String steps, Context context) {}

  private final Store store;
  private final Cache<Key, Plan> plans;

  private Planner(Store store) {
    this.store = store;
    this.plans =
        Caffeine.newBuilder()
            .maximumWeight(store.resources().planCacheBytes())
            .executor(Runnable::run)
            .<Key, Plan>weigher((key, plan) -> plan.weight())
            .build();
  }

  static Planner of(Workspace workspace) {
    return workspace.shared(Planner.class, () -> new Planner(workspace.store()));
  }

  /**
   * A text that two traversals share only if they were written alike. There is none for one that
   * holds what has no text, or that a strategy other than the usual ones may have changed.
   */
  static Optional<String> signature(Traversal.Admin<?, ?> root) {
    boolean plain =
        root.getBytecode().getSourceInstructions().stream()
                .allMatch(each -> each.getOperator().endsWith("Strategies"))
            && Strategies.changeNoAnswer(root.getStrategies());
    return plain ? GremlinText.steps(root.getBytecode()) : Optional.empty();
  }

  /** Takes the signature of the traversal, if the plan may be kept. */
  Plan plan(List<Step<?, ?>> steps, Context context, Optional<String> signature)
      throws Compiler.Declined {
    if (signature.isEmpty() || !context.whole() || !context.world().layers().isEmpty()) {
      return compile(steps, context, 0);
    }
    Key key = new Key(signature.get(), StepText.of(steps), context);
    Plan plan = plans.getIfPresent(key);
    if (plan == null) {
      long count = (long) Steps.all(steps).size() * context.depth();
      plan =
          compile(
              steps,
              context,
              count * STEP_BYTES + (long) CHARACTER_BYTES * key.signature().length());
      plans.put(key, plan);
    }
    return plan;
  }

  Statement statement(Segment segment, World world, GraphDialect dialect) {
    return store
        .reads()
        .prepare(
            segment.query(),
            world,
            segment.usesKeys(),
            segment.views().used().stream().map(Shortcut::view).toList(),
            dialect);
  }

  private Plan compile(List<Step<?, ?>> steps, Context context, long bytes)
      throws Compiler.Declined {
    Segment segment = segment(steps, context);
    Supplier<Statement> statement =
        Suppliers.memoize(() -> statement(segment, context.world(), store.dialect()));
    if (store.dialect().isLimited()) {
      try {
        var unused = statement.get();
      } catch (DorisGraphException refusal) {
        throw declineFirstCause(steps, context, refusal);
      }
    }
    return new Plan(segment, statement, Ints.saturatedCast(bytes));
  }

  /** The dialect has refused the statement. The step to blame is the first with which it does. */
  private Compiler.Declined declineFirstCause(
      List<Step<?, ?>> steps, Context context, DorisGraphException refusal) {
    int index = 0;
    while (index < steps.size() - 1 && !isRefused(steps.subList(0, index + 1), context)) {
      index++;
    }
    return new Compiler.Declined(index, steps.get(index), new Unsupported(refusal.detail()));
  }

  private boolean isRefused(List<Step<?, ?>> steps, Context context) {
    try {
      statement(segment(steps, context), context.world(), store.dialect());
      return false;
    } catch (Compiler.Declined incomplete) {
      return false;
    } catch (DorisGraphException refusal) {
      return true;
    }
  }

  private static Segment segment(List<Step<?, ?>> steps, Context context) throws Compiler.Declined {
    try {
      return Compiler.compile(steps, context);
    } catch (Compiler.Declined declined) {
      if (context.views().stream().allMatch(view -> view.obstacle().isPresent())) {
        throw declined;
      }
      // A few steps compile only while each row is one traverser, which a view's rows are not.
      return Compiler.compile(
          steps, context.barringViews("a later step would not compile with it"));
    }
  }
}
