package io.dorisgraph.internal.lowering;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.lowering.builder.Accumulators;
import io.dorisgraph.internal.lowering.builder.Recursions;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.RowOrder;
import io.dorisgraph.internal.lowering.builder.TraverserState;
import io.dorisgraph.internal.lowering.builder.UnfinishedLoops;
import io.dorisgraph.internal.lowering.builder.Unions;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Relation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code Loop}, by lowering its body once for each round. If the number of rounds is not known, the
 * rounds after the first are a {@link RecursiveLoop}. Where they cannot be, it unrolls as many as
 * the context's depth, and the statement reports whether more could change the answer.
 */
final class LoopLowering {
  private static final int MAX_ROUNDS = 64;

  private final RelationBuilder builder;
  private final Node.Loop loop;
  private final List<TraverserState.Loop> outer;
  private final List<RelationBuilder> exits = new ArrayList<>();
  private String whyUnrolled = "a limit takes its first results";

  private LoopLowering(RelationBuilder builder, Node.Loop loop) {
    this.builder = builder;
    this.loop = loop;
    this.outer = builder.traverser().loops();
  }

  static void loop(RelationBuilder builder, Node.Loop loop) {
    String name = loop.name();
    if (name != null
        && builder.traverser().loops().stream().anyMatch(each -> name.equals(each.name()))) {
      throw new Unsupported("a repeat() around it has the same name");
    } else if (loop.body().hasBarrier()) {
      UnfinishedLoops.drain(builder);
    }
    builder.current();
    builder.detach();
    new LoopLowering(builder, loop).unroll();
  }

  /**
   * How many rounds the traversers have made of the loop with this name, or of the innermost one.
   */
  static Expr count(RelationBuilder builder, @Nullable String name) {
    return Lists.reverse(builder.traverser().loops()).stream()
        .filter(loop -> name == null || name.equals(loop.name()))
        .findFirst()
        .orElseThrow(() -> new Unsupported("its repeat() is not in the same statement"))
        .count();
  }

  /** The condition that they have made at least so many rounds of the innermost loop. */
  static Expr hasLooped(RelationBuilder builder, long times) {
    Expr count = count(builder, null);
    return count instanceof Literal literal && literal.value() instanceof Long rounds
        ? Literal.of(rounds >= times)
        : Exprs.test(Operator.GREATER_OR_EQUAL, count, Literal.of(times));
  }

  private void unroll() {
    RowOrder first = loop.breadthFirst() ? RowOrder.NONE : builder.order().firmPart();
    Accumulators accumulators = builder.statement().accumulators();
    Multiset<String> accumulated = accumulators.counts();
    ListMultimap<Object, Relation> memory =
        Multimaps.newListMultimap(new IdentityHashMap<>(), ArrayList::new);
    int depth = depth();
    RelationBuilder lastToEnter = null;
    setRound(0);
    check(true);
    for (int round = 1; round <= depth && !builder.isEmpty(); round++) {
      // Its body may have no node at all.
      NodeLowering.count(builder);
      lastToEnter = round == depth ? builder.fork() : null;
      List<TraverserState.Loop> loops = builder.traverser().loops();
      builder.remembering(memory, () -> NodeLowering.lower(builder, loop.body()));
      if (!builder.traverser().loops().equals(loops)) {
        throw new Unsupported(
            "its body makes new traversers, which have not been through the loop");
      }
      setRound(round);
      if (round == 1 && isOpenEnded() && !builder.isEmpty() && recurse(first)) {
        return;
      }
      check(false);
      check(true);
    }
    boolean cutShort = !builder.isEmpty();
    if (exits.size() > 1 || cutShort) {
      accumulators.markIncomplete(
          Multisets.difference(accumulators.counts(), accumulated).elementSet());
    }
    if (cutShort) {
      UnfinishedLoops.add(builder, requireNonNull(lastToEnter), first.isEmpty(), false);
    }
    builder
        .statement()
        .noteLoop(
            cutShort
                ? "unrolled for %s rounds, since %s; the statement is sent again with more while traversers are left that matter"
                    .formatted(depth, whyUnrolled)
                : "unrolled for all its rounds, in one statement");
    unite(first);
  }

  /** Lowers all further rounds at once, unless that cannot be done. */
  private boolean recurse(RowOrder first) {
    RecursiveLoop recursive;
    Recursions rounds;
    try {
      recursive = RecursiveLoop.of(builder, loop);
      rounds = recursive.lower(builder);
    } catch (Unsupported e) {
      whyUnrolled = e.reason();
      return false;
    }
    builder.setOrder(first.then(rounds.order()).then(builder.order()));
    check(false);
    check(true);
    RelationBuilder left = builder.fork();
    left.filter(rounds.isCut());
    if (!left.isEmpty()) {
      UnfinishedLoops.add(builder, left, first.isEmpty(), recursive.isFinal());
    }
    builder.statement().noteLoop(recursive.describe());
    unite(first);
    return true;
  }

  private void unite(RowOrder first) {
    if (exits.isEmpty()) {
      leave(Literal.FALSE);
    }
    Unions.unite(builder, exits, exits.size() > 1 ? first : RowOrder.NONE);
  }

  /** Applies the checks that come before a round, or those that come after it. */
  private void check(boolean before) {
    builder.filter(Exprs.fails(leaveIf(loop.until(), before)));
    leaveIf(loop.emit(), before);
  }

  /** Gives the condition of the traversers that have become results. */
  @CanIgnoreReturnValue
  private Expr leaveIf(Node.Loop.@Nullable Check check, boolean before) {
    if (check == null || check.before() != before || builder.isEmpty()) {
      return Literal.FALSE;
    }
    Expr holds = builder.store(ConditionLowering.holds(builder, check.condition()));
    if (!holds.equals(Literal.FALSE)) {
      leave(holds);
    }
    return holds;
  }

  private void leave(Expr condition) {
    if (loop.emit() != null) {
      builder.merge();
    }
    RelationBuilder exit = builder.fork();
    exit.filter(condition);
    exit.setTraverser(exit.traverser().withLoops(outer));
    exits.add(exit);
  }

  private void setRound(int count) {
    builder.setTraverser(
        builder
            .traverser()
            .withLoops(
                Stream.concat(
                        outer.stream(),
                        Stream.of(new TraverserState.Loop(loop.name(), Literal.of(count))))
                    .toList()));
  }

  private boolean isOpenEnded() {
    return loop.until() == null || !(loop.until().condition() instanceof Condition.HasLooped);
  }

  private int depth() {
    boolean mayEndEarly = loop.emit() != null && loop.demand() == Node.Loop.Demand.FIRST_FEW;
    if (isOpenEnded() || mayEndEarly) {
      if (builder.context().depth() == 0) {
        throw new Unsupported("its loop has too many traversers or rounds for a statement");
      }
      return builder.context().depth();
    } else if (((Condition.HasLooped) requireNonNull(loop.until()).condition()).times()
        > MAX_ROUNDS) {
      throw new Unsupported("it repeats more than " + MAX_ROUNDS + " times");
    }
    return MAX_ROUNDS + 1;
  }
}
