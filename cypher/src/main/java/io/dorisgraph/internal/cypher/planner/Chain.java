package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Direction;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.row.Entity;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Translates steps into a chain of a graph plan's nodes. */
final class Chain {
  final Translation translation;
  final List<Node> nodes = new ArrayList<>();

  /** The elements that the plan's rows have as variables. */
  final Set<Slot> found;

  /** Whether values of the rows that come to the plan may be joined here. */
  final boolean mayJoin;

  private @Nullable Slot current;

  Chain(Translation translation) {
    this(translation, Set.of(), null, true);
  }

  private Chain(Translation translation, Set<Slot> found, @Nullable Slot current, boolean mayJoin) {
    this.translation = translation;
    this.found = new LinkedHashSet<>(found);
    this.current = current;
    this.mayJoin = mayJoin;
  }

  /** For a plan within a node. */
  Chain child() {
    return new Chain(translation, found, current, false);
  }

  Plan plan() {
    return new Plan(nodes);
  }

  /**
   * Translates as many of the steps as it can, and takes them out of the list. Takes what reads the
   * rows after those.
   */
  void take(List<Step> steps, Uses later) {
    while (!steps.isEmpty()) {
      Step step = steps.get(0);
      if (step instanceof Step.Filter) {
        takeFilters(steps, any -> true);
        if (!steps.isEmpty() && steps.get(0) instanceof Step.Filter) {
          return;
        }
      } else if (step instanceof Step.Scan scan && mayJoin && nodes.isEmpty()) {
        steps.remove(0);
        nodes.add(
            new Node.Scan(Entity.VERTEX, new Filters(this).takeIds(scan.node(), steps), true));
        arrive(scan.node());
      } else if (step instanceof Step.Expand hop && canTake(hop)) {
        steps.remove(0);
        expand(hop, steps, later.copy().addSteps(steps));
      } else {
        return;
      }
    }
  }

  /**
   * Translates a pattern that begins at this chain's elements, as a plan that runs for each row.
   *
   * @return null if any of it cannot be
   */
  @Nullable Chain subplan(QueryGraph pattern, Uses later) {
    List<Step> steps =
        new ArrayList<>(new JoinOrder(pattern, translation.setting.statistics(), null).steps());
    translation.include(pattern);
    // It stays where it is, if the pattern can be walked from there.
    steps.stream()
        .filter(Step.Expand.class::isInstance)
        .map(Step.Expand.class::cast)
        .findFirst()
        .map(this::facing)
        .map(Step.Expand::from)
        .filter(found::contains)
        .ifPresent(this::moveTo);
    Chain child = child();
    child.take(steps, later);
    return steps.isEmpty() ? child : null;
  }

  /** Adds a plan whose rows may be at any element. */
  void addJoin(Node join) {
    nodes.add(join);
    current = null;
  }

  void moveTo(Slot element) {
    if (!element.equals(current)) {
      nodes.add(new Node.Project(Translation.variable(element, Expression.CURRENT)));
      current = element;
    }
  }

  boolean isAt(Slot element) {
    return element.equals(current);
  }

  void filter(Condition condition) {
    nodes.add(new Node.Filter(condition));
  }

  static Condition compare(ValuePredicate.Operator operator, Slot other) {
    return new Condition.Compare(
        Expression.CURRENT,
        new ValuePredicate.Comparison(
            operator, Translation.variable(other, Expression.CURRENT), false));
  }

  private void takeFilters(List<Step> steps, Predicate<Term> isWanted) {
    for (int i = 0; i < steps.size() && steps.get(i) instanceof Step.Filter filter; ) {
      if (isWanted.test(filter.condition()) && new Filters(this).add(filter.condition())) {
        steps.remove(i);
      } else {
        i++;
      }
    }
  }

  private boolean canTake(Step.Expand hop) {
    boolean joinsNodes = mayJoin && !translation.setting.statistics().isIndexed();
    return hop.relationship().length() == null
        && (found.contains(hop.from()) || (joinsNodes && nodes.isEmpty()))
        && (!hop.reaches() || found.contains(hop.to()) || joinsNodes);
  }

  /** A hop between two known nodes can be taken from either. */
  private Step.Expand facing(Step.Expand hop) {
    return hop.reaches() && isAt(hop.to()) && found.contains(hop.from())
        ? new Step.Expand(hop.relationship(), hop.to(), true, List.of(), List.of())
        : hop;
  }

  private void expand(Step.Expand given, List<Step> rest, Uses uses) {
    Step.Expand hop = facing(given);
    QueryGraph.Relationship link = hop.relationship();
    Position at = new Position(1, 1);
    if (nodes.isEmpty() && !found.contains(hop.from())) {
      nodes.add(new Node.Scan(Entity.VERTEX, translation.join(hop.from(), at), true));
      arrive(hop.from());
    }
    moveTo(hop.from());
    Chain edge = null;
    if (uses.reads(link.slot())) {
      edge = new Chain(translation, found, null, mayJoin);
      edge.arrive(link.slot());
      edge.takeFilters(
          rest, condition -> Sets.intersection(condition.slots(), Set.of(hop.to())).isEmpty());
      edge.moveTo(link.slot());
      found.add(link.slot());
    }
    if (hop.direction() == Direction.BOTH
        && translation.setting.statistics().mayHaveLoops(link.types())) {
      // Gremlin meets a loop from both of its ends, and Cypher once.
      List<Node> inwards = hop(link, Direction.IN, edge);
      inwards.add(new Node.Filter(compare(ValuePredicate.Operator.NEQ, hop.from())));
      nodes.add(
          new Node.Union(
              List.of(new Plan(hop(link, Direction.OUT, edge)), new Plan(inwards)), true, false));
    } else {
      nodes.addAll(hop(link, hop.direction(), edge));
    }
    if (found.contains(hop.to())) {
      filter(compare(ValuePredicate.Operator.EQ, hop.to()));
      current = hop.to();
      return;
    } else if (hop.reaches()) {
      filter(
          new Condition.Test(
              Translation.subject(CypherElement.ID_KEY),
              new ValuePredicate.Comparison(
                  ValuePredicate.Operator.WITHIN, translation.join(hop.to(), at), false)));
    }
    arrive(hop.to());
  }

  /** Takes the nodes for the edge, if anything reads that. */
  private static List<Node> hop(
      QueryGraph.Relationship link, Direction direction, @Nullable Chain edge) {
    List<Node> nodes =
        Lists.newArrayList(
            new Node.Expand(
                direction, link.types(), Set.of(), edge == null ? Entity.VERTEX : Entity.EDGE));
    if (edge != null) {
      nodes.addAll(edge.nodes);
      nodes.add(
          new Node.Endpoint(
              direction == Direction.BOTH
                  ? Node.Endpoint.Side.OTHER
                  : direction == Direction.OUT
                      ? Node.Endpoint.Side.TARGET
                      : Node.Endpoint.Side.SOURCE));
    }
    return nodes;
  }

  /** Names every element. {@link Fragment} drops the names that nothing reads. */
  private void arrive(Slot element) {
    nodes.add(new Node.Bind(Translation.name(element)));
    found.add(element);
    current = element;
  }
}
