package io.dorisgraph.internal.sql.plan;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Builds expressions, folding what is constant so that the SQL shows only what matters. */
public final class Exprs {
  private Exprs() {}

  public static Expr and(Expr... terms) {
    return and(List.of(terms));
  }

  public static Expr and(List<Expr> terms) {
    return connect(Operator.AND, Literal.TRUE, Literal.FALSE, terms);
  }

  public static Expr or(Expr... terms) {
    return or(List.of(terms));
  }

  public static Expr or(List<Expr> terms) {
    return connect(Operator.OR, Literal.FALSE, Literal.TRUE, terms);
  }

  /** The terms that must all hold for the condition to. */
  public static List<Expr> conjuncts(Expr condition) {
    return terms(Operator.AND, Literal.TRUE, condition);
  }

  /** SQL's negation: NULL stays NULL. */
  public static Expr not(Expr condition) {
    if (condition instanceof Literal literal && literal.value() instanceof Boolean value) {
      return Literal.of(!value);
    } else if (condition instanceof Call call && call.operator() == Operator.EQUAL) {
      return new Call(Operator.NOT_EQUAL, SqlType.BOOLEAN, call.arguments());
    } else if (condition instanceof Call call && call.operator() == Operator.IS_NOT_NULL) {
      return new Call(Operator.IS_NULL, SqlType.BOOLEAN, call.arguments());
    }
    return test(Operator.NOT, condition);
  }

  /** Holds for the rows that a filter on the condition would drop. */
  public static Expr fails(Expr condition) {
    return not(holds(condition));
  }

  public static Expr test(Operator operator, Expr... arguments) {
    return new Call(operator, SqlType.BOOLEAN, arguments);
  }

  public static Expr equal(Expr left, Expr right) {
    return left instanceof Literal one
            && right instanceof Literal other
            && one.value() != null
            && other.value() != null
        ? Literal.of(one.equals(other))
        : test(Operator.EQUAL, left, right);
  }

  /** Whether the two are equal, or both NULL. */
  public static Expr same(Expr left, Expr right) {
    if (left.equals(right) || (left instanceof Literal && right instanceof Literal)) {
      return Literal.of(left.equals(right));
    }
    return test(Operator.SAME, left, right);
  }

  /** The condition with FALSE in place of NULL. */
  public static Expr holds(Expr condition) {
    boolean neverNull =
        condition instanceof Call call
            && Set.of(Operator.IS_NULL, Operator.IS_NOT_NULL, Operator.SAME)
                .contains(call.operator());
    return neverNull ? condition : coalesce(condition, Literal.FALSE);
  }

  /** The product of two bulks, which fails rather than wraps when it passes 64 bits. */
  public static Expr times(Expr bulk, Expr other) {
    if (bulk.equals(Literal.ONE) || other.equals(Literal.ONE)) {
      return bulk.equals(Literal.ONE) ? other : bulk;
    }
    return cast(apply(Operator.MULTIPLY, cast(bulk, SqlType.WIDE_INTEGER), other), SqlType.INTEGER);
  }

  public static Expr isNotNull(Expr value) {
    return value instanceof Literal literal
        ? Literal.of(literal.value() != null)
        : test(Operator.IS_NOT_NULL, value);
  }

  /** Takes literals or parameters as the options. */
  public static Expr in(Expr value, Collection<? extends Expr> options) {
    if (options.isEmpty()
        || (value instanceof Literal && options.stream().allMatch(Literal.class::isInstance))) {
      return Literal.of(options.contains(value));
    }
    List<Expr> arguments = Stream.concat(Stream.of(value), options.stream().distinct()).toList();
    return new Call(
        arguments.size() == 2 ? Operator.EQUAL : Operator.IN, SqlType.BOOLEAN, arguments);
  }

  /** Whether the value is one of the texts. A text that cannot be stored matches nothing. */
  public static Expr inTexts(Expr value, Collection<String> texts) {
    return in(value, texts.stream().filter(Texts::isWellFormed).map(Literal::of).toList());
  }

  /** The first value where the condition holds, and the second elsewhere. */
  public static Expr choose(Expr condition, Expr then, Expr otherwise) {
    if (condition.equals(Literal.TRUE) || then.equals(otherwise)) {
      return then;
    } else if (condition.equals(Literal.FALSE)) {
      return otherwise;
    }
    List<Expr> rest =
        otherwise instanceof Call call && call.operator() == Operator.CASE
            ? call.arguments()
            : List.of(otherwise);
    return new Call(
        Operator.CASE,
        then.type(),
        Stream.concat(Stream.of(condition, then), rest.stream()).toList());
  }

  /** The value where the condition holds, and NULL elsewhere. */
  public static Expr when(Expr condition, Expr value) {
    return choose(condition, value, Literal.nullOf(value.type()));
  }

  public static Expr coalesce(Expr first, Expr second) {
    if (first instanceof Literal literal) {
      return literal.value() == null ? second : first;
    }
    return second.equals(Literal.nullOf(second.type()))
        ? first
        : new Call(Operator.COALESCE, first.type(), first, second);
  }

  public static Expr cast(Expr value, SqlType type) {
    if (value instanceof Literal literal && literal.value() == null) {
      return Literal.nullOf(type);
    }
    if (value instanceof Literal literal
        && literal.value() instanceof Long number
        && type == SqlType.DOUBLE) {
      return Literal.of(number.doubleValue());
    }
    return value.type() == type ? value : new Call(Operator.CAST, type, value);
  }

  /** Applies an operator whose result has the type of its first argument. */
  public static Call apply(Operator operator, Expr... arguments) {
    return new Call(operator, arguments[0].type(), arguments);
  }

  /** The expression with other columns in place of those that the map has. */
  public static Expr rename(Expr value, Map<Column, Column> names) {
    if (value instanceof Call call) {
      return new Call(
          call.operator(),
          call.type(),
          Lists.transform(call.arguments(), argument -> rename(argument, names)));
    }
    return value instanceof Column column ? names.getOrDefault(column, column) : value;
  }

  /** The aggregate that counts traversers, given the bulk of each row. */
  public static Call total(Expr bulk) {
    return bulk.equals(Literal.ONE)
        ? new Call(Operator.COUNT, SqlType.INTEGER)
        : apply(Operator.SUM_BULK, bulk);
  }

  private static Expr connect(
      Operator operator, Literal neutral, Literal decisive, List<Expr> parts) {
    List<Expr> terms =
        parts.stream().flatMap(part -> terms(operator, neutral, part).stream()).distinct().toList();
    if (terms.contains(decisive)) {
      return decisive;
    }
    return terms.size() > 1
        ? new Call(operator, SqlType.BOOLEAN, terms)
        : terms.stream().findFirst().orElse(neutral);
  }

  private static List<Expr> terms(Operator operator, Literal neutral, Expr condition) {
    if (condition instanceof Call call && call.operator() == operator) {
      return call.arguments();
    }
    return condition.equals(neutral) ? List.of() : List.of(condition);
  }
}
