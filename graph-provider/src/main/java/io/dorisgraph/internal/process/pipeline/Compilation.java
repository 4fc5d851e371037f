package io.dorisgraph.internal.process.pipeline;

import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.store.KeySummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all the pipelines of one statement have in common. */
public final class Compilation {
  /** Beyond this many joins, planning a statement takes the engines longer than running two. */
  private static final int MAX_JOINS = 128;

  /** The same for those among them that multiply rows, which are the hops above all. */
  private static final int MAX_HOPS = 50;

  /** Each loop compiles its body anew, so loops within loops multiply their steps. */
  private static final int MAX_STEPS = 5_000;

  final Columns columns = new Columns();
  final Context context;
  final List<Doubt> doubts = new ArrayList<>();
  final @Nullable Scalar initialSack;

  /** Whether each traverser has a path of its own, so that rows are not worth merging. */
  final boolean pathsDiffer;

  final boolean tracksPath;
  private final SideEffects sideEffects = new SideEffects();
  private final ViewUse viewUse = new ViewUse();
  private final Map<Column, List<String>> knownIds = new HashMap<>();
  boolean usesKeys;
  boolean assumes;
  private int joins;
  private int hops;
  private int steps;

  /** Takes whether any step of the run reads the path, and the sack if SQL can hold it. */
  public Compilation(Context context, boolean readsPath, @Nullable Scalar initialSack) {
    this.context = context;
    this.initialSack = initialSack;
    this.pathsDiffer = readsPath || context.history() == Context.History.PATH;
    this.tracksPath = readsPath || context.history() != Context.History.NONE;
  }

  public boolean readsPaths() {
    return pathsDiffer;
  }

  public SideEffects sideEffects() {
    return sideEffects;
  }

  public ViewUse viewUse() {
    return viewUse;
  }

  /** The key summary, on which the plan rests from now on. */
  public KeySummary keys() {
    usesKeys = true;
    return context.keys();
  }

  public void setKnownIds(Column id, List<String> ids) {
    knownIds.put(id, ids);
  }

  public Optional<List<String>> knownIds(Column id) {
    return Optional.ofNullable(knownIds.get(id));
  }

  /** What is known of a column beforehand, given that it is to equal an id. */
  public Expr restriction(Column column, Column id) {
    List<String> ids = knownIds.get(id);
    return ids == null ? Literal.TRUE : Exprs.inTexts(column, ids);
  }

  public void countStep() {
    if (++steps > MAX_STEPS) {
      throw new Unsupported(
          "one statement takes at most " + MAX_STEPS + " steps, with those of children and loops");
    }
  }

  public void countHop() {
    if (++hops > MAX_HOPS) {
      throw new Unsupported("one statement takes at most " + MAX_HOPS + " hops");
    }
  }

  void countJoin() {
    if (++joins > MAX_JOINS) {
      throw new Unsupported("one statement takes at most " + MAX_JOINS + " joins");
    }
  }
}
