package io.dorisgraph.internal.cypher.planner;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.graph.Statistics;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.runtime.Evaluator;
import io.dorisgraph.internal.cypher.runtime.Expansion;
import io.dorisgraph.internal.cypher.runtime.Link;
import io.dorisgraph.internal.cypher.runtime.Operand;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.OptionalMatch;
import io.dorisgraph.internal.cypher.runtime.Reachable;
import io.dorisgraph.internal.cypher.runtime.RowOperators;
import io.dorisgraph.internal.cypher.runtime.Rows;
import io.dorisgraph.internal.cypher.runtime.Run;
import io.dorisgraph.internal.cypher.runtime.ShortestPaths;
import io.dorisgraph.internal.cypher.runtime.Trails;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The operator for one pattern. It plans when its first row comes, and keeps the plans for its last
 * few settings.
 */
final class MatchCompiler implements Operator {
  private static final int MAX_PLANS = 8;

  /**
   * Where a pattern stands.
   *
   * @param isAlone whether a single row comes to it
   * @param isNested whether it runs again for each row of another block, and so should send no
   *     statement of its own
   * @param mayWeigh whether nothing before it has put a weight on its rows
   */
  record Place(boolean isAlone, boolean isNested, boolean mayWeigh) {}

  private record Planned(
      Statistics statistics, List<Set<Operand>> operands, List<Operator> operators) {
    @SuppressWarnings("ReferenceEquality") // Equal statistics are one object.
    boolean isFor(Statistics now, List<Set<Operand>> kinds) {
      return statistics == now && operands.equals(kinds);
    }
  }

  private final QueryGraph pattern;
  private final int optionals;
  private final Sequel sequel;
  private final Place place;
  private final Evaluators evaluators;

  /** The operands that are the same for all rows, each as a list. */
  private final List<Term> operands;

  private final List<Evaluator> values;

  private volatile List<Planned> plans = List.of();

  /** Takes how many of the sequel's first operations are OPTIONAL MATCH, which it does too. */
  MatchCompiler(
      QueryGraph pattern, int optionals, Sequel sequel, Place place, Evaluators evaluators) {
    this.pattern = pattern;
    this.optionals = optionals;
    this.sequel = sequel;
    this.place = place;
    this.evaluators = evaluators;
    List<Term> terms = new ArrayList<>(Predicates.withImplied(pattern));
    terms.addAll(Op.terms(sequel.ops().subList(0, optionals)));
    this.operands =
        terms.stream()
            .flatMap(term -> term.all().stream())
            .flatMap(
                term ->
                    Stream.ofNullable(
                        Comparison.of(term, Sets.filter(term.slots(), slot -> !isBefore(slot)))))
            .filter(
                test ->
                    test.key() != null
                        && test.operand().all().stream().noneMatch(Term.Subquery.class::isInstance)
                        && test.operand().slots().stream()
                            .allMatch(slot -> place.isAlone && isBefore(slot)))
            .map(MatchCompiler::operandOf)
            .distinct()
            .toList();
    this.values = evaluators.of(operands);
    evaluators.onPattern().accept(this);
  }

  Position at() {
    return pattern.at();
  }

  /** The operand as a list: itself after IN, and otherwise a list of it. */
  static Term operandOf(Comparison test) {
    return test.operator().equals("in")
        ? test.operand()
        : Term.Call.of("[…]", new Position(1, 1), List.of(test.operand()));
  }

  @Override
  public Rows open(Run run, Rows input) {
    return Rows.later(
        () -> {
          // The writes before it are done once the first row has come, and may have changed the
          // statistics.
          if (!input.next()) {
            return Rows.NONE;
          }
          Rows first = Rows.times(1);
          return Operator.chain(plan(run)).open(run, () -> first.next() || input.next());
        });
  }

  List<Operator> plan(Run run) {
    Statistics statistics = run.graph.statistics();
    List<Set<Operand>> kinds = new ArrayList<>(values.size());
    values.forEach(value -> kinds.add(kindsOf(value, run)));
    for (Planned known : plans) {
      if (known.isFor(statistics, kinds)) {
        return known.operators;
      }
    }
    Planned made =
        new Planned(
            statistics,
            kinds,
            compile(
                new Setting(
                    statistics,
                    Maps.toMap(operands, operand -> kinds.get(operands.indexOf(operand))),
                    Setting.Reach.ALL)));
    plans = Stream.concat(Stream.of(made), plans.stream()).limit(MAX_PLANS).toList();
    return made.operators;
  }

  /** Slots are numbered in the order of the query's text. */
  private boolean isBefore(Slot slot) {
    return slot.index()
        < pattern.declared().stream().mapToInt(Slot::index).min().orElse(pattern.origin().index());
  }

  /** An operand that fails does so only where a row comes to it. */
  private static Set<Operand> kindsOf(Evaluator value, Run run) {
    try {
      return Operand.within(value.of(run));
    } catch (CypherException e) {
      return Set.of(Operand.OTHER);
    }
  }

  private List<Operator> compile(Setting setting) {
    boolean merges = place.mayWeigh && sequel.weight().isPresent();
    return compile(
        new JoinOrder(pattern, setting.statistics(), merges ? sequel.uses() : null).steps(),
        List.of(),
        optionals,
        place.isAlone,
        setting);
  }

  /**
   * Takes some steps, those that follow them, and how many of the optional patterns to do after
   * them.
   */
  private List<Operator> compile(
      List<Step> given, List<Step> after, int optional, boolean startsAlone, Setting setting) {
    List<Operator> operators = new ArrayList<>();
    List<Step> steps = new ArrayList<>(given);
    Uses later = sequel.uses().addSteps(after);
    boolean isAlone = startsAlone;
    int absorbed = 0;
    while (!steps.isEmpty()) {
      Step step = steps.get(0);
      if (!startsPlan(step, setting)) {
        steps.remove(0);
        operators.add(operator(step, later.copy().addSteps(steps)));
        isAlone &= step instanceof Step.Filter;
        continue;
      }
      List<Step> before = List.copyOf(steps);
      Fragment fragment = new Fragment(pattern, steps, later, setting, evaluators);
      while (steps.isEmpty()
          && absorbed < optional
          && fragment.addOptional(
              ((Op.Match) sequel.ops().get(absorbed)).pattern(),
              sequel.skip(absorbed + 1).uses())) {
        absorbed++;
      }
      List<Step> rest = ImmutableList.copyOf(Iterables.concat(steps, after));
      List<Step> taken = new ArrayList<>(before);
      steps.forEach(left -> taken.remove(taken.lastIndexOf(left)));
      int joined = absorbed;
      boolean wasAlone = isAlone;
      operators.add(
          fragment.finish(
              rest,
              sequel.skip(absorbed),
              pattern.declared(),
              isAlone,
              place.mayWeigh && isAlone,
              Suppliers.memoize(
                  () -> Operator.chain(compile(taken, rest, joined, wasAlone, setting.weaker())))));
      isAlone = false;
    }
    for (int i = absorbed; i < optional; i++) {
      operators.add(
          optional(
              ((Op.Match) sequel.ops().get(i)).pattern(),
              sequel.skip(i + 1),
              new Place(false, place.isNested, false),
              evaluators));
    }
    return operators;
  }

  static Operator optional(QueryGraph pattern, Sequel sequel, Place place, Evaluators evaluators) {

    return new OptionalMatch(
        new MatchCompiler(
            pattern, 0, sequel, new Place(place.isAlone, place.isNested, false), evaluators),
        pattern.origin().index(),
        pattern.declared().stream().map(Slot::index).toList());
  }

  /**
   * On the index, and for each row of another block, a hop from a known node is taken directly. In
   * SQL those are then fetched in blocks.
   */
  private boolean startsPlan(Step step, Setting setting) {
    return setting.reach() != Setting.Reach.NOTHING
        && (step instanceof Step.Scan
            || (step instanceof Step.Expand hop
                && hop.relationship().length() == null
                && !place.isNested
                && !setting.statistics().isIndexed()));
  }

  private Operator operator(Step step, Uses later) {
    if (step instanceof Step.Filter filter) {
      return RowOperators.filter(evaluators.of(filter.condition()));
    } else if (step instanceof Step.Scan scan) {
      return Expansion.scan(scan.node().index());
    } else if (step instanceof Step.Seek seek) {
      return Expansion.seek(evaluators.of(seek.nodes()), seek.node().index());
    }
    Step.Expand hop = (Step.Expand) step;
    QueryGraph.Relationship relationship = hop.relationship();
    PatternPart.Length length = relationship.length();
    Slot slot = relationship.slot();
    Link link =
        new Link(
            hop.from().index(),
            hop.to().index(),
            hop.reaches(),
            later.add(hop.conditions()).reads(slot) ? slot.index() : null,
            hop.direction(),
            relationship.types(),
            !hop.from().equals(relationship.left()),
            hop.tests().stream()
                .map(
                    test ->
                        new Link.Test(
                            test.member().index(),
                            evaluators.of(test.where()),
                            test.form() == Expr.Iteration.Form.ALL,
                            !test.list().equals(relationship.slot())))
                .toList());
    if (length == null) {
      return new Expansion(link);
    } else if (relationship.selector() != PatternPart.Selector.ALL) {
      return new ShortestPaths(
          link,
          length,
          relationship.selector() == PatternPart.Selector.ALL_SHORTEST,
          evaluators.of(hop.conditions()),
          pattern.at());
    }
    return link.slot() == null
            && length.min() <= Math.min(1, length.max())
            && sequel.ignoresDuplicates()
            && pattern.predicates().stream().noneMatch(Term::isRandom)
        ? new Reachable(link, length)
        : new Trails(link, length);
  }
}
