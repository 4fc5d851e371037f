package io.dorisgraph.internal.executor;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.executor.function.EdgeCounter;
import io.dorisgraph.internal.executor.function.Evaluator;
import io.dorisgraph.internal.executor.function.Evaluators;
import io.dorisgraph.internal.executor.function.Formulas;
import io.dorisgraph.internal.executor.function.Members;
import io.dorisgraph.internal.executor.function.PropertyMaps;
import io.dorisgraph.internal.executor.function.RowTest;
import io.dorisgraph.internal.executor.function.Subplan;
import io.dorisgraph.internal.executor.function.Tests;
import io.dorisgraph.internal.executor.operator.Distinct;
import io.dorisgraph.internal.executor.operator.Limit;
import io.dorisgraph.internal.executor.operator.Moves;
import io.dorisgraph.internal.executor.operator.Reduce;
import io.dorisgraph.internal.executor.operator.Sort;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Operator;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.value.Values;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Compiles the expressions and conditions of rows whose objects are of some content. */
record ExpressionCompiler(Compilation compilation, Content current) {
  static final Node COUNT = new Node.Aggregate(Node.Aggregate.Function.COUNT);

  /** An expression, with what is known of its value. */
  record Value(Evaluator.Factory evaluator, Content content) {}

  Value value(Expression expression) {
    compilation.countNode();
    if (expression instanceof Expression.Current) {
      return new Value(Evaluators.CURRENT, current);
    } else if (expression instanceof Expression.Constant constant
        && Values.isImmutable(constant.value())) {
      return plain(execution -> (object, trail) -> constant.value());
    } else if (expression instanceof Expression.Token token
        && (token.name() == Expression.Token.Name.ID
            || token.name() == Expression.Token.Name.LABEL)) {
      return plain(token.name() == Expression.Token.Name.ID ? Evaluators.ID : Evaluators.LABEL);
    } else if (expression instanceof Expression.Property property) {
      if (current.members().isEmpty()) {
        needColumn(property.key());
      }
      return new Value(
          Evaluators.property(property.key()),
          current.members().getOrDefault(property.key(), Content.PLAIN));
    } else if (expression instanceof Expression.Subquery subquery) {
      return subquery(subquery.plan());
    } else if (expression instanceof Expression.Variable variable) {
      return variable(variable);
    } else if (expression instanceof Expression.VariableMap map) {
      return map(Lists.transform(map.members(), Expression.Variable::name), map.members(), true);
    } else if (expression instanceof Expression.MapOf map) {
      return map(
          Lists.transform(map.entries(), Expression.Entry::key),
          Lists.transform(map.entries(), Expression.Entry::value),
          false);
    } else if (expression instanceof Expression.MapColumn column) {
      return new Value(Evaluators.column(column.keys()), current.somePart());
    } else if (expression instanceof Expression.PropertyMap map) {
      compilation.need(current, IndexPart::rows);
      return plain(PropertyMaps.of(map));
    } else if (expression instanceof Expression.Path path && path.to() == null) {
      List<Value> by = compilation.outsideLoops(() -> at(compilation.visited).values(path.by()));
      return new Value(
          Evaluators.path(path.from(), evaluators(by)),
          by.stream()
              .map(Value::content)
              .reduce(Content::or)
              .orElse(compilation.visited)
              .somePart());
    } else if (expression instanceof Expression.LoopCount count) {
      int loop = compilation.loop(count.loop());
      return plain(execution -> (object, trail) -> execution.round(loop));
    } else if (expression instanceof Expression.Accumulated collected
        && collected.kind() == Node.Accumulate.Kind.KEYS) {
      return new Value(
          execution -> (object, trail) -> execution.collection(collected.name()),
          compilation.variables.getOrDefault(collected.name(), Content.PLAIN));
    } else if (expression instanceof Expression.Formula formula) {
      return plain(
          Optional.ofNullable(Formulas.of(formula.result(), evaluators(values(formula.inputs()))))
              .orElseThrow(Uncovered::new));
    } else if (expression instanceof Expression.OverMembers over) {
      return overMembers(over.node());
    }
    throw new Uncovered();
  }

  List<Value> values(List<? extends Expression> expressions) {
    return expressions.stream().map(this::value).toList();
  }

  static List<Evaluator.Factory> evaluators(List<Value> values) {
    return values.stream().map(Value::evaluator).toList();
  }

  RowTest.Factory test(Condition condition) {
    compilation.countNode();
    if (condition instanceof Condition.Never) {
      return execution -> (object, trail) -> false;
    } else if (condition instanceof Condition.Test test) {
      return test(test);
    } else if (condition instanceof Condition.Compare compare) {
      return compare(compare);
    } else if (condition instanceof Condition.HasKey has) {
      needColumn(has.key());
      return Tests.hasKey(has.key(), has.wanted());
    } else if (condition instanceof Condition.IsAt at) {
      return Tests.isAt(
          at.variable(),
          true,
          execution -> (object, trail) -> Objects.equals(object, trail.get(at.variable())));
    } else if (condition instanceof Condition.IsSimple simple
        && simple.path().equals(new Expression.Path(null, null, List.of()))) {
      return execution ->
          (object, trail) -> {
            execution.work(trail.length());
            return trail.isSimple() == simple.wanted();
          };
    } else if (condition instanceof Condition.HasLooped looped) {
      int loop = compilation.loop(null);
      return execution -> (object, trail) -> execution.round(loop) >= looped.times();
    } else if (condition instanceof Condition.Exists exists) {
      return exists(exists.plans(), true);
    }
    throw new Uncovered();
  }

  /** The condition that one of the plans has a result, or else that none has. */
  RowTest.Factory exists(List<Plan> plans, boolean wanted) {
    Cycles.Closing closing =
        plans.size() == 1 && current.equals(Content.VERTEX) ? Cycles.closing(plans.get(0)) : null;
    if (closing != null) {
      compilation.needs.addAll(IndexPart.edges(closing.hop().labels()));
      return EdgeCounter.leadsTo(closing.hop(), closing.variable(), wanted);
    }
    return Subplan.exists(
        plans.stream()
            .map(
                plan -> new PlanCompiler(Flow.forEachRow(compilation, current, true)).compile(plan))
            .toList(),
        wanted);
  }

  void needColumn(String key) {
    compilation.need(current, table -> table.column(key));
  }

  Sort.Spec sort(Node.Sort sort, long wanted, Predicate<Execution> isStable) {
    return new Sort.Spec(
        evaluators(values(Lists.transform(sort.keys(), Node.Sort.Key::value))),
        sort.keys().stream().map(Node.Sort.Key::descending).toList(),
        wanted,
        isStable);
  }

  static Limit limit(Node.Limit limit) {
    if (limit.start() < 0 || limit.end() < Node.Limit.NO_END) {
      throw new Uncovered();
    }
    return new Limit(
        limit.start(), limit.end() == Node.Limit.NO_END ? Long.MAX_VALUE : limit.end());
  }

  private RowTest.Factory test(Condition.Test test) {
    checkOperators(test.predicate());
    if (test.subject() instanceof Expression.Property property) {
      needColumn(property.key());
      return Tests.ofColumn(property.key(), test.predicate());
    }
    return test.subject() instanceof Expression.Token token
            && token.name() == Expression.Token.Name.LABEL
        ? Tests.ofColumn(null, test.predicate())
        : Tests.ofValue(value(test.subject()).evaluator(), test.predicate());
  }

  private RowTest.Factory compare(Condition.Compare compare) {
    checkOperators(compare.predicate());
    List<Expression> operands =
        comparisons(compare.predicate()).map(ValuePredicate.Comparison::operand).toList();
    RowTest.Factory general =
        Tests.compare(
            value(compare.subject()).evaluator(),
            compare.predicate(),
            evaluators(values(operands)));
    for (boolean equal : List.of(true, false)) {
      String variable = Cycles.comparedWith(compare, equal);
      if (variable != null) {
        return Tests.isAt(variable, equal, general);
      }
    }
    return general;
  }

  private Value subquery(Plan plan) {
    if (plan.nodes().size() == 1
        && plan.nodes().get(0) instanceof Node.Properties properties
        && properties.valuesOnly()
        && properties.keys().size() == 1) {
      needColumn(properties.keys().get(0));
      return plain(Evaluators.firstValue(properties.keys().get(0)));
    } else if (plan.nodes().size() == 1 && plan.nodes().get(0) instanceof Node.Project project) {
      return value(project.value());
    }
    Flow flow = Flow.forEachRow(compilation, current, false);
    Operator compiled = new PlanCompiler(flow).compile(plan);
    return new Value(execution -> new Subplan(compiled, execution), flow.content);
  }

  private Value variable(Expression.Variable variable) {
    if (variable.occurrence() != Expression.Occurrence.LAST) {
      throw new Uncovered();
    }
    Value global = variable.global() == null ? null : value(variable.global());
    Evaluator.Factory object =
        Evaluators.variable(
            variable.name(), global == null ? null : global.evaluator(), variable.required());
    Content content =
        current
            .members()
            .getOrDefault(
                variable.name(),
                compilation.variables.getOrDefault(variable.name(), current.somePart()));
    if (variable.by().equals(Expression.CURRENT)) {
      return new Value(object, content);
    }
    Value by = compilation.outsideLoops(() -> at(content).value(variable.by()));
    return new Value(Evaluators.by(object, by.evaluator(), compilation.keepsPaths), by.content());
  }

  private Value map(List<String> keys, List<? extends Expression> members, boolean needsAll) {
    List<Value> values = values(members);
    return new Value(
        Evaluators.map(keys, evaluators(values), needsAll),
        Content.map(Maps.toMap(keys, key -> values.get(keys.indexOf(key)).content())));
  }

  private Value overMembers(Node.Barrier barrier) {
    if (barrier.equals(COUNT)) {
      return plain(Members.count());
    } else if (barrier instanceof Node.Aggregate aggregate) {
      Operator reduction =
          Operator.chain(List.of(Moves.members(), new Reduce(aggregate.function())));
      return plain(execution -> new Subplan(reduction, execution));
    } else if (barrier instanceof Node.Limit limit) {
      return new Value(Members.rearranged(limit(limit), Set.class::isInstance, true), current);
    } else if (barrier instanceof Node.Distinct) {
      return new Value(
          Members.rearranged(
              (execution, next) -> new Distinct(execution, null, next), any -> true, false),
          current);
    } else if (barrier instanceof Node.Sort sort && !new Plan(List.of(sort)).readsPath()) {
      Sort.Spec spec =
          compilation.outsideLoops(() -> sort(sort, Long.MAX_VALUE, execution -> true));
      Operator sorting =
          new Sort.Spec(
              spec.keys().stream().map(Members::sortKey).toList(),
              spec.descending(),
              spec.wanted(),
              spec.isStable());
      return new Value(Members.rearranged(sorting, any -> false, true), current);
    }
    throw new Uncovered();
  }

  private ExpressionCompiler at(Content content) {
    return new ExpressionCompiler(compilation, content);
  }

  private static Value plain(Evaluator.Factory evaluator) {
    return new Value(evaluator, Content.PLAIN);
  }

  private static void checkOperators(ValuePredicate predicate) {
    if (comparisons(predicate)
        .anyMatch(term -> term.asIds() || term.operator() == ValuePredicate.Operator.TYPE_OF)) {
      throw new Uncovered();
    }
  }

  /** From left to right, without those within their operands. */
  private static Stream<ValuePredicate.Comparison> comparisons(ValuePredicate predicate) {
    if (predicate instanceof ValuePredicate.Comparison term) {
      return Stream.of(term);
    } else if (predicate instanceof ValuePredicate.Not not) {
      return comparisons(not.term());
    }
    return (predicate instanceof ValuePredicate.And and
            ? and.terms()
            : ((ValuePredicate.Or) predicate).terms())
        .stream().flatMap(ExpressionCompiler::comparisons);
  }
}
