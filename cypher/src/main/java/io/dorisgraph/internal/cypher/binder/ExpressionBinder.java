package io.dorisgraph.internal.cypher.binder;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.function.AggregateFunction;
import io.dorisgraph.internal.cypher.function.CypherFunction;
import io.dorisgraph.internal.cypher.function.ElementFunctions;
import io.dorisgraph.internal.cypher.function.Functions;
import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.CypherElement;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes terms of expressions, and checks their types as far as those are known.
 *
 * @param aggregates what binds an aggregate function, where one may stand
 */
record ExpressionBinder(
    Bindings bindings, Scope scope, @Nullable Function<Expr.Call, Term> aggregates) {
  private static final ImmutableSet<String> COMPARISONS =
      ImmutableSet.of("=", "<>", "<", "<=", ">", ">=");
  private static final ImmutableSet<String> ARITHMETIC = ImmutableSet.of("+", "-", "*", "/", "%");
  private static final ImmutableSet<ValueType> KEYED =
      Sets.union(
              ValueType.TEMPORALS,
              EnumSet.of(ValueType.NODE, ValueType.RELATIONSHIP, ValueType.MAP, ValueType.DURATION))
          .immutableCopy();

  ExpressionBinder(Bindings bindings, Scope scope) {
    this(bindings, scope, null);
  }

  static boolean hasAggregate(Expr expr) {
    return (expr instanceof Expr.Call call && AggregateFunction.find(call.name()).isPresent())
        || expr.parts().stream().anyMatch(ExpressionBinder::hasAggregate);
  }

  Term bind(Expr expr) {
    Term known =
        expr instanceof Expr.Variable variable ? scope.variables.get(variable.name()) : null;
    known = known != null || scope.computed.isEmpty() ? known : scope.computed.get(expr);
    if (known != null) {
      return known;
    } else if (expr instanceof Expr.Variable variable) {
      return scope.get(variable);
    } else if (expr instanceof Expr.Literal literal) {
      return new Term.Constant(literal.value());
    } else if (expr instanceof Expr.Parameter parameter) {
      bindings.parameters.putIfAbsent(parameter.name(), parameter.at());
      return new Term.Parameter(parameter.name());
    } else if (expr instanceof Expr.Property property) {
      return property(property);
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    } else if (expr instanceof Expr.MapOf map) {
      return new Term.MapOf(map.keys(), all(map.parts()));
    } else if (expr instanceof Expr.HasLabels test) {
      return new Term.HasLabels(
          bind(test.subject(), ValueType.ELEMENTS, "a label belongs to a node or a relationship"),
          test.labels(),
          test.at());
    } else if (expr instanceof Expr.Iteration each) {
      Term list = list(each.list());
      Term.Slot member = bindings.slot(list.memberType());
      ExpressionBinder inner = new ExpressionBinder(bindings, scope.with(each.variable(), member));
      return new Term.Iteration(
          each.form(),
          member,
          list,
          inner.condition(each.where()),
          inner.bind(each.value()),
          each.at());
    } else if (expr instanceof Expr.Reduce reduce) {
      Term list = list(reduce.list());
      Term.Slot total = bindings.slot(ValueType.ANY);
      Term.Slot member = bindings.slot(list.memberType());
      return new Term.Reduce(
          total,
          bind(reduce.initial()),
          member,
          list,
          new ExpressionBinder(
                  bindings, scope.with(reduce.total(), total).with(reduce.variable(), member))
              .bind(reduce.step()),
          reduce.at());
    } else if (expr instanceof Expr.Let let) {
      Term value = bind(let.value());
      Term.Slot slot = bindings.slotFor(value);
      return new Term.Let(
          slot,
          value,
          new ExpressionBinder(bindings, scope.with(let.variable(), slot), aggregates)
              .bind(let.body()));
    }
    Expr.Subquery subquery = (Expr.Subquery) expr;
    if (subquery.form() == Expr.Subquery.Form.PATTERN) {
      throw CypherException.syntax(
          expr.at(),
          "a pattern can only be a condition; for a value, write EXISTS { … }, COUNT { … } or [… | …]");
    }
    return subquery(subquery);
  }

  /** Takes the types that it may have, and a clause that says so. */
  Term bind(Expr expr, Set<ValueType> types, String expected) {
    Term term = bind(expr);
    if (!term.type().mayBe(types)) {
      throw CypherException.syntax(expr.at(), expected + ", not " + term.type().withArticle());
    }
    return term;
  }

  Term condition(Expr expr) {
    return expr instanceof Expr.Subquery pattern && pattern.form() == Expr.Subquery.Form.PATTERN
        ? subquery(pattern)
        : bind(expr, Set.of(ValueType.BOOLEAN), "a condition is a boolean");
  }

  Term list(Expr expr) {
    return bind(expr, Set.of(ValueType.LIST), "IN takes a list");
  }

  List<Term> all(List<Expr> exprs) {
    return exprs.stream().map(this::bind).toList();
  }

  private Term property(Expr.Property property) {
    Term subject = bind(property.subject());
    if (!subject.type().mayBe(KEYED)) {
      throw new CypherException(
              subject.type() == ValueType.PATH
                  ? CypherException.Category.SYNTAX
                  : CypherException.Category.TYPE,
              subject.type().withArticle() + " has no properties")
          .at(property.at());
    }
    return property.key().equals(CypherElement.ID_KEY)
            && ValueType.ELEMENTS.contains(subject.type())
        ? Term.Call.of("id", property.at(), List.of(subject))
        : new Term.Property(subject, property.key(), property.at());
  }

  private Term call(Expr.Call call) {
    String name = call.name().equals("elementid") ? "id" : call.name();
    List<Expr> parts = call.parts();
    if (AggregateFunction.find(name).isPresent()) {
      if (aggregates == null) {
        throw CypherException.syntax(
            call.at(),
            name
                + "() is an aggregate, which can only stand in a column of WITH or RETURN, and not within another");
      }
      return aggregates.apply(call);
    } else if (call.isDistinct()) {
      throw CypherException.syntax(call.at(), "only an aggregate takes DISTINCT");
    } else if (COMPARISONS.contains(name)) {
      return Term.Call.test(name, call.at(), bind(parts.get(0)), bind(parts.get(1)));
    } else if (name.equals("exists") && parts.size() == 1) {
      return parts.get(0) instanceof Expr.Subquery
          ? condition(parts.get(0))
          : Term.Call.test("is not null", call.at(), bind(parts.get(0)));
    } else if (name.equals("coalesce") && !parts.isEmpty()) {
      return Term.Call.of(name, call.at(), all(parts));
    }
    return switch (name) {
      case "and", "or", "xor" ->
          Term.Call.test(name, call.at(), parts.stream().map(this::condition).toArray(Term[]::new));
      case "not" -> negation(condition(parts.get(0)), call.at());
      case "in" -> Term.Call.test(name, call.at(), bind(parts.get(0)), list(parts.get(1)));
      case "case" ->
          Term.Call.of(
              name,
              call.at(),
              IntStream.range(0, parts.size())
                  .mapToObj(
                      i ->
                          i % 2 == 0 && i + 1 < parts.size()
                              ? condition(parts.get(i))
                              : bind(parts.get(i)))
                  .toList());
      default -> function(name, all(parts), call.at());
    };
  }

  private static Term negation(Term condition, Position at) {
    String opposite =
        condition instanceof Term.Call call
            ? ImmutableMap.of(
                    "=", "<>", "<>", "=", "is null", "is not null", "is not null", "is null")
                .get(call.name())
            : null;
    return opposite == null
        ? Term.Call.test("not", at, condition)
        : Term.Call.test(opposite, at, condition.parts().toArray(Term[]::new));
  }

  private static Term function(String name, List<Term> arguments, Position at) {
    CypherFunction function = Functions.find(name).orElseThrow(() -> unknown(name, at));
    List<ValueType> types = Lists.transform(arguments, Term::type);
    function.check(types, at);
    List<Term> path =
        name.equals("relationships")
            ? arguments.get(0).argumentsOf(ElementFunctions.PATH)
            : List.of();
    if (path.size() == 2 && path.get(1).type() == ValueType.LIST) {
      return path.get(1);
    }
    ValueType common = Set.copyOf(types).size() == 1 ? types.get(0) : ValueType.ANY;
    return new Term.Call(
        name,
        arguments,
        ARITHMETIC.contains(name) && ValueType.NUMBERS.contains(common)
            ? common
            : function.result(),
        switch (name) {
          case "[…]" -> common;
          case "nodes" -> ValueType.NODE;
          case "relationships" -> ValueType.RELATIONSHIP;
          default -> ValueType.ANY;
        },
        at);
  }

  private static CypherException unknown(String name, Position at) {
    if (name.startsWith("point") || name.contains(".")) {
      return CypherException.unsupported(at, "the function " + name + "()");
    }
    List<String> nearest = Texts.nearest(name, Functions.names());
    return CypherException.syntax(
        at,
        "there is no function "
            + Texts.quote(name)
            + (nearest.isEmpty() ? "" : "; the nearest is " + Texts.quote(nearest.get(0))));
  }

  private Term subquery(Expr.Subquery subquery) {
    if (subquery.form() == Expr.Subquery.Form.PATTERN) {
      PatternPart part = ((Clause.Match) subquery.query().branches().get(0).get(0)).parts().get(0);
      Stream.concat(part.nodes().stream(), part.links().stream().map(PatternPart.Link::element))
          .flatMap(element -> Stream.ofNullable(element.variable()))
          .forEach(scope::get);
    }
    Block block =
        QueryBinder.bind(
            subquery.query(),
            bindings,
            branch -> new Scope(scope.variables),
            QueryBinder.Place.EXPRESSION);
    boolean collects = subquery.form() == Expr.Subquery.Form.COLLECT;
    if (block.writes() || (collects && block.outputs().size() != 1)) {
      throw CypherException.syntax(
          subquery.at(),
          block.writes()
              ? "a subquery in an expression cannot write"
              : "COLLECT { … } must return one column");
    }
    return collects
        ? new Term.Subquery(ValueType.LIST, block)
        : new Term.Subquery(
            subquery.form() == Expr.Subquery.Form.COUNT ? ValueType.INTEGER : ValueType.BOOLEAN,
            new Block(block.ops(), List.of(), List.of()));
  }
}
