package io.dorisgraph.internal.cypher.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.LabelSet;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest order for the steps of a pattern. It extends the best partial orders by one
 * step at a time, and so is exact for small patterns.
 */
final class JoinOrder {
  private static final int KEPT = 64;

  /** What a look-up costs, in rows that are read, against a step along a relationship. */
  private static final double LOOKUP = 10;

  /**
   * A partial order.
   *
   * @param found the indexes of the slots that it has filled
   * @param merged how many rows it gives, once equal ones have been merged
   */
  private record Partial(
      @Nullable Partial before, @Nullable Step step, BitSet found, double merged, double cost) {}

  /** A predicate, and the slots that it waits for. */
  private record Waiting(Term predicate, BitSet slots, double share) {
    boolean isReadyIn(BitSet found) {
      return slots.stream().allMatch(found::get);
    }
  }

  private final QueryGraph pattern;
  private final Statistics statistics;
  private final Estimates estimates;
  private final List<Waiting> predicates;
  private final ListMultimap<Slot, Comparison> lookups = ArrayListMultimap.create();
  private final @Nullable Uses mergedFor;

  /** Takes what reads the rows later, if equal rows are merged on the way. */
  JoinOrder(QueryGraph pattern, Statistics statistics, @Nullable Uses mergedFor) {
    Predicates known = new Predicates(pattern, statistics);
    this.pattern = pattern;
    this.statistics = statistics;
    this.mergedFor = mergedFor;
    this.estimates = new Estimates(statistics, Maps.toMap(pattern.nodes(), known::labelsOf));
    this.predicates =
        known.all().stream()
            .map(
                each ->
                    new Waiting(
                        each,
                        each.isRandom() ? bits(pattern.declared()) : declaredIn(each),
                        estimates.passing(each)))
            .sorted(Comparator.comparingInt(each -> rank(each.predicate)))
            .toList();
    for (Slot node : Sets.intersection(Set.copyOf(pattern.nodes()), pattern.declared())) {
      predicates.stream()
          .flatMap(each -> Stream.ofNullable(Comparison.of(each.predicate, Set.of(node))))
          .filter(Comparison::listsValues)
          .forEach(test -> lookups.put(node, test));
    }
  }

  List<Step> steps() {
    Partial best = null;
    List<Partial> level = List.of(new Partial(null, null, new BitSet(), 1, 0));
    while (!level.isEmpty()) {
      Interrupts.check();
      Map<BitSet, Partial> next = new LinkedHashMap<>();
      for (Partial each : level) {
        if (each.found.cardinality() == pattern.declared().size()) {
          best = best == null || each.cost < best.cost ? each : best;
        } else {
          extensions(each)
              .forEach(
                  longer ->
                      next.merge(
                          longer.found,
                          longer,
                          (one, other) -> other.cost < one.cost ? other : one));
        }
      }
      level =
          next.values().stream()
              .sorted(Comparator.comparingDouble(each -> each.cost + each.merged))
              .limit(KEPT)
              .toList();
    }
    return withFilters(
        Lists.reverse(Stream.iterate(best, Objects::nonNull, Partial::before).toList()));
  }

  private List<Partial> extensions(Partial partial) {
    List<Partial> longer = new ArrayList<>();
    for (QueryGraph.Relationship link : pattern.relationships()) {
      for (Slot from : ImmutableSet.of(link.left(), link.right())) {
        if (!partial.found.get(link.slot().index())
            && isKnown(from, partial)
            && (link.selector() == PatternPart.Selector.ALL || mayFindShortest(link, partial))) {
          longer.add(expand(partial, link, from));
        }
      }
    }
    boolean mayScan = longer.isEmpty();
    for (Slot node : pattern.nodes()) {
      if (isKnown(node, partial)) {
        continue;
      }
      Comparison lookup =
          lookups.get(node).stream()
              .filter(test -> declaredIn(test.operand()).stream().allMatch(partial.found::get))
              .min(Comparator.comparing(test -> test.key() != null))
              .orElse(null);
      if (lookup != null && lookup.key() == null) {
        longer.add(
            extend(
                partial,
                new Step.Seek(node, lookup.operand()),
                Set.of(node),
                estimates.nodes(node),
                Estimates.length(lookup)));
      } else if (lookup != null || mayScan) {
        longer.add(
            extend(
                partial,
                new Step.Scan(node),
                Set.of(node),
                estimates.nodes(node),
                lookup == null ? estimates.nodes(node) : LOOKUP * Estimates.length(lookup)));
      }
    }
    return longer;
  }

  /**
   * Its predicates bear on which path is the shortest, so it waits for what they read, unless that
   * is another such path.
   */
  private boolean mayFindShortest(QueryGraph.Relationship link, Partial partial) {
    BitSet allowed = (BitSet) partial.found.clone();
    pattern.relationships().stream()
        .filter(each -> each.selector() != PatternPart.Selector.ALL)
        .forEach(each -> allowed.set(each.slot().index()));
    return isKnown(link.left(), partial)
        && isKnown(link.right(), partial)
        && predicates.stream()
            .allMatch(each -> !each.slots.get(link.slot().index()) || each.isReadyIn(allowed));
  }

  private Partial expand(Partial partial, QueryGraph.Relationship link, Slot from) {
    Slot to = link.other(from);
    boolean reaches = isKnown(to, partial);
    double degree = estimates.degree(link, from);
    Step step = new Step.Expand(link, from, reaches, List.of(), List.of());
    Set<Slot> found = reaches ? Set.of(link.slot()) : Set.of(link.slot(), to);
    if (link.selector() != PatternPart.Selector.ALL) {
      return extend(partial, step, found, 1, Math.sqrt(degree));
    }
    double share = estimates.arriving(link, from, reaches);
    boolean isOnlyCounted =
        mergedFor != null
            && share == 1
            && pattern.relationships().stream()
                    .filter(each -> each.left().equals(to) || each.right().equals(to))
                    .count()
                == 1
            && !isRead(to, partial.found);
    return extend(
        partial,
        step,
        found,
        degree * share,
        link.length() == null && (reaches || isOnlyCounted) ? 1 : degree);
  }

  /** Takes how many rows the step gives and how many it reads, for each row that it gets. */
  private Partial extend(Partial partial, Step step, Set<Slot> slots, double gives, double reads) {
    BitSet found = bits(slots);
    found.or(partial.found);
    double factor = gives;
    for (Waiting each : predicates) {
      factor *= each.isReadyIn(found) && !each.isReadyIn(partial.found) ? each.share : 1;
    }
    double merged =
        Math.min(
            partial.merged * factor, mergedFor == null ? Double.MAX_VALUE : distinctRows(found));
    return new Partial(
        partial,
        step,
        found,
        merged,
        partial.cost + Math.max(1, partial.merged) * (1 + reads) + merged);
  }

  /** Rows differ only in the nodes that are still needed. */
  private double distinctRows(BitSet found) {
    return pattern.nodes().stream()
        .filter(node -> found.get(node.index()))
        .filter(
            node ->
                isRead(node, found)
                    || pattern.relationships().stream()
                        .anyMatch(
                            link ->
                                !found.get(link.slot().index())
                                    && (link.left().equals(node) || link.right().equals(node))))
        .mapToDouble(estimates::nodes)
        .reduce(1, (product, count) -> product * count);
  }

  private boolean isRead(Slot node, BitSet found) {
    return requireNonNull(mergedFor).reads(node)
        || predicates.stream()
            .anyMatch(
                each ->
                    each.slots.get(node.index())
                        && !each.isReadyIn(found)
                        && !(each.predicate instanceof Term.HasLabels));
  }

  /** Each predicate follows the step that makes it ready, or becomes part of it. */
  private List<Step> withFilters(List<Partial> order) {
    List<Step> steps = new ArrayList<>();
    pattern.nodes().stream()
        .filter(node -> !pattern.declared().contains(node))
        .forEach(
            node ->
                steps.add(
                    new Step.Filter(Term.Call.test(ElementFunctions.IS_NODE, pattern.at(), node))));
    for (Partial each : order) {
      List<Term> ready =
          predicates.stream()
              .filter(
                  waiting ->
                      waiting.isReadyIn(each.found)
                          && (each.before == null || !waiting.isReadyIn(each.before.found)))
              .map(Waiting::predicate)
              .collect(Collectors.toCollection(ArrayList::new));
      if (each.step instanceof Step.Expand hop) {
        steps.add(absorb(hop, ready));
      } else if (each.step != null) {
        steps.add(each.step);
      }
      ready.forEach(predicate -> steps.add(new Step.Filter(predicate)));
    }
    return steps;
  }

  /**
   * Takes out of the list the predicates that the hop tests itself, or that cannot fail after it.
   */
  private Step absorb(Step.Expand hop, List<Term> ready) {
    QueryGraph.Relationship link = hop.relationship();
    PatternPart.Length length = link.length();
    LabelSet ends = statistics.reached(link.types(), hop.direction());
    ready.removeIf(
        each ->
            each instanceof Term.HasLabels test
                && test.subject().equals(hop.to())
                && (length == null || length.min() > 0)
                && !ends.isComplement()
                && ends.labels().stream().allMatch(statistics.passing(test.labels())::contains));
    List<Term.Iteration> tests =
        ready.stream()
            .flatMap(
                each ->
                    each instanceof Term.Iteration all
                            && (all.form() == Expr.Iteration.Form.ALL
                                || all.form() == Expr.Iteration.Form.NONE)
                            && (all.list().equals(link.slot())
                                || isNodesOfShortest(all.list(), link))
                            && !all.where().slots().contains(link.slot())
                            && (hop.reaches() || !all.where().slots().contains(hop.to()))
                            && !all.isRandom()
                        ? Stream.of(all)
                        : Stream.empty())
            .toList();
    ready.removeAll(tests);
    List<Term> conditions =
        link.selector() == PatternPart.Selector.ALL ? List.of() : List.copyOf(ready);
    ready.removeAll(conditions);
    return new Step.Expand(link, hop.from(), hop.reaches(), tests, conditions);
  }

  /** Whether it is {@code nodes(p)}, each of which is an end of one of the path's relationships. */
  private static boolean isNodesOfShortest(Term list, QueryGraph.Relationship link) {
    return link.selector() != PatternPart.Selector.ALL
        && requireNonNull(link.length()).min() > 0
        && list.argumentsOf("nodes").stream()
            .anyMatch(
                path ->
                    path.argumentsOf(ElementFunctions.PATH)
                        .equals(List.of(link.left(), link.slot())));
  }

  private boolean isKnown(Slot node, Partial partial) {
    return partial.found.get(node.index()) || !pattern.declared().contains(node);
  }

  private BitSet declaredIn(Term term) {
    return bits(Sets.intersection(term.slots(), pattern.declared()));
  }

  private static BitSet bits(Set<Slot> slots) {
    BitSet bits = new BitSet();
    slots.forEach(slot -> bits.set(slot.index()));
    return bits;
  }

  /** Labels first, and subqueries last. */
  private static int rank(Term predicate) {
    return predicate instanceof Term.HasLabels
        ? 0
        : predicate.all().stream().anyMatch(Term.Subquery.class::isInstance) ? 2 : 1;
  }
}
