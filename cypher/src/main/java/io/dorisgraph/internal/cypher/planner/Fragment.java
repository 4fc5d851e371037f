package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.graph.PlanRow;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.runtime.Evaluator;
import io.dorisgraph.internal.cypher.runtime.Operand;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.Page;
import io.dorisgraph.internal.cypher.runtime.PlanRead;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.Trees;
import io.dorisgraph.internal.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The longest run of a pattern's steps that is one graph plan, with as much of the aggregate or the
 * ORDER BY after it as the plan can do.
 */
final class Fragment {
  /** The name under which a result says that it has an element, of which nothing else is read. */
  private static final String PRESENT = "~present";

  private static final ImmutableSet<Kind> NUMBERS =
      Sets.immutableEnumSet(
          Kind.BYTE, Kind.SHORT, Kind.INTEGER, Kind.LONG, Kind.FLOAT, Kind.DOUBLE);
  private static final ImmutableSet<Kind> TEXTS =
      Sets.immutableEnumSet(Kind.STRING, Kind.WIDE_TEXT);

  private final Evaluators evaluators;
  private final Translation translation;
  private final Chain chain;
  private final boolean isIndexed;
  private final Set<Slot> optional = new LinkedHashSet<>();
  private final Map<String, Expression> columns = new LinkedHashMap<>();

  /** Translates the first of the steps, and takes them out of the list. */
  Fragment(
      QueryGraph pattern, List<Step> steps, Uses later, Setting setting, Evaluators evaluators) {
    this.evaluators = evaluators;
    this.translation = new Translation(setting, evaluators::of);
    this.chain = new Chain(translation);
    this.isIndexed = setting.statistics().isIndexed();
    translation.include(pattern);
    chain.take(steps, later);
  }

  /** Says whether an OPTIONAL MATCH that follows has become part of the plan. */
  boolean addOptional(QueryGraph pattern, Uses later) {
    Chain child = chain.subplan(pattern, later);
    if (child != null) {
      chain.addJoin(new Node.OptionalJoin(child.plan()));
      optional.addAll(pattern.declared());
    }
    return child != null;
  }

  /**
   * Ends the plan.
   *
   * @param steps those of the pattern that are left
   * @param isAlone whether a single row comes to it
   */
  PlanRead finish(
      List<Step> steps,
      Sequel sequel,
      Set<Slot> declared,
      boolean isAlone,
      boolean mayWeigh,
      Supplier<Operator> otherwise) {
    boolean doesAll =
        translation.setting.reach() == Setting.Reach.ALL
            && steps.stream().flatMap(step -> step.terms().stream()).noneMatch(Term::isRandom);
    Uses uses = sequel.uses().addSteps(steps);
    List<PlanRead.Export> exports =
        Sets.union(Sets.intersection(chain.found, declared), optional).stream()
            .filter(uses::reads)
            .map(
                slot ->
                    new PlanRead.Export(
                        slot.index(),
                        export(
                            slot,
                            uses.keysOf(slot)
                                .filter(keys -> doesAll && (keys.isEmpty() || !evaluators.writes()))
                                .orElse(null))))
            .toList();
    List<PlanRead.Join> joins =
        translation.joins.stream()
            .map(
                join ->
                    new PlanRead.Join(
                        valueOf(join),
                        join.fits(),
                        join.parameter(),
                        isAlone ? result -> null : part(join.element(), join.key())))
            .toList();
    Slot weight = doesAll && mayWeigh ? sequel.weight().orElse(null) : null;
    boolean dropsDuplicates = doesAll && sequel.ignoresDuplicates();
    Page page = doesAll && isAlone && steps.isEmpty() ? page(sequel) : null;
    PlanRow.Form form =
        columns.isEmpty()
            ? PlanRow.Form.COUNT
            : isIndexed
                ? PlanRow.Form.VARIABLES
                : page == null
                        && (weight != null
                            || dropsDuplicates
                            || (!isAlone && columns.size() == joins.size()))
                    ? PlanRow.Form.COUNTED_MAPS
                    : PlanRow.Form.MAPS;
    Expression row =
        new Expression.MapOf(
            columns.entrySet().stream()
                .map(column -> new Expression.Entry(column.getKey(), column.getValue()))
                .toList());
    chain.nodes.addAll(
        switch (form) {
          case COUNT -> List.of(new Node.Aggregate(Node.Aggregate.Function.COUNT));
          case VARIABLES -> List.of();
          case MAPS -> List.of(new Node.Project(row));
          case COUNTED_MAPS -> List.of(new Node.GroupCount(row), new Node.Unwind());
        });
    return new PlanRead(
        tidy(chain.plan(), form == PlanRow.Form.VARIABLES ? columns.keySet() : Set.of()),
        form,
        translation.setting.statistics(),
        translation.arguments,
        joins,
        exports,
        weight == null ? null : weight.index(),
        dropsDuplicates,
        page,
        otherwise);
  }

  /** No element has an id that is not text. */
  private Evaluator valueOf(Translation.Join join) {
    Evaluator value = evaluators.of(join.value());
    return !join.key().equals(CypherElement.ID_KEY)
        ? value
        : run -> {
          Object id = value.of(run);
          return Operand.of(id) == Operand.TEXT ? id : null;
        };
  }

  /**
   * Takes the keys that are read of an element, if nothing else is. In SQL, a map of those then
   * stands for it.
   */
  private Function<PlanRow, @Nullable Object> export(Slot element, @Nullable Set<String> keys) {
    if (keys != null && keys.isEmpty() && !optional.contains(element)) {
      return result -> Map.of();
    } else if (keys == null
        || isIndexed
        || !keys.stream().allMatch(key -> translation.isSingle(element, key))) {
      return column(Translation.name(element), value(element, Expression.CURRENT));
    }
    Map<String, Function<PlanRow, @Nullable Object>> parts =
        Maps.toMap(keys, key -> part(element, key));
    Function<PlanRow, @Nullable Object> presence =
        optional.contains(element)
            ? column(
                Translation.name(element) + PRESENT, value(element, new Expression.Constant(true)))
            : result -> true;
    return result -> {
      Map<String, @Nullable Object> values = new HashMap<>();
      parts.forEach((key, part) -> values.put(key, part.apply(result)));
      return presence.apply(result) == null ? null : values;
    };
  }

  private Function<PlanRow, @Nullable Object> part(Slot element, String key) {
    return isIndexed
        ? export(element, null).andThen(whole -> ElementFunctions.property(whole, key))
        : column(Translation.name(element) + "." + key, value(element, Translation.subject(key)));
  }

  /** A row that lacks the variable lacks this value, and stays. */
  private Expression value(Slot element, Expression by) {
    return new Expression.Subquery(Plan.of(new Node.Project(Translation.variable(element, by))));
  }

  private Function<PlanRow, @Nullable Object> column(String name, Expression value) {
    columns.put(name, value);
    return result -> result.values().apply(name);
  }

  /** The SKIP and LIMIT at which the plan can end, after it has sorted if need be. */
  private @Nullable Page page(Sequel sequel) {
    List<Op> ops = sequel.ops().stream().dropWhile(Op.Project.class::isInstance).limit(2).toList();
    Op.Sort sort = !ops.isEmpty() && ops.get(0) instanceof Op.Sort first ? first : null;
    if (!(Iterables.get(ops, sort == null ? 0 : 1, null) instanceof Op.Page page)
        || !page.hasFixedEnd()) {
      return null;
    }
    return sort == null || addSort(sort) ? evaluators.of(page) : null;
  }

  /**
   * Gremlin orders types otherwise, and drops a row that lacks a key. So each key must have one
   * type, and is sorted by its absence first.
   */
  private boolean addSort(Op.Sort sort) {
    List<Node.Sort.Key> keys = new ArrayList<>();
    for (int i = 0; i < sort.terms().size(); i++) {
      if (isIndexed
          || translation.setting.statistics().hasOpenSchema()
          || !(sort.terms().get(i) instanceof Term.Property property
              && property.subject() instanceof Slot element
              && chain.found.contains(element)
              && translation.isSingle(element, property.key()))) {
        return false;
      }
      Set<Kind> kinds = translation.kinds(element, property.key());
      if (!TEXTS.containsAll(kinds)
          && !(NUMBERS.containsAll(kinds)
              && !(kinds.contains(Kind.LONG)
                  && !Collections.disjoint(kinds, Set.of(Kind.FLOAT, Kind.DOUBLE))))) {
        return false;
      }
      Node values = new Node.Properties(List.of(property.key()), false, true);
      keys.add(
          new Node.Sort.Key(
              firstOf(element, Plan.of(values, constant(0)), 1), sort.descending().get(i)));
      keys.add(
          new Node.Sort.Key(
              firstOf(element, Plan.of(values), TEXTS.containsAll(kinds) ? "" : (Object) 0),
              sort.descending().get(i)));
    }
    return chain.nodes.add(new Node.Sort(keys));
  }

  private static Expression firstOf(Slot element, Plan plan, Object otherwise) {
    return Translation.variable(
        element,
        new Expression.Subquery(
            Plan.of(new Node.Coalesce(List.of(plan, Plan.of(constant(otherwise)))))));
  }

  private static Node constant(Object value) {
    return new Node.Project(new Expression.Constant(value));
  }

  /** Drops the names that nothing reads. */
  private static Plan tidy(Plan plan, Set<String> exported) {
    Set<String> read =
        Stream.concat(
                exported.stream(),
                Trees.find(plan, Expression.Variable.class).map(Expression.Variable::name))
            .collect(Collectors.toSet());
    return Trees.transform(
        plan,
        each ->
            each instanceof Plan inner
                ? new Plan(
                    inner.nodes().stream()
                        .filter(
                            node ->
                                !(node instanceof Node.Bind bind) || read.contains(bind.variable()))
                        .toList())
                : each);
  }
}
