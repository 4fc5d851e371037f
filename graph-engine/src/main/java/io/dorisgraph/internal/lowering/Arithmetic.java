package io.dorisgraph.internal.lowering;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.lowering.builder.Assumptions;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.Set;

/**
 * Arithmetic as Java does it. The engines agree with it on finite results other than -0.0, so any
 * other is assumed not to come up.
 */
record Arithmetic(RelationBuilder builder) {
  static final ImmutableSet<Kind> KINDS =
      Sets.immutableEnumSet(Kind.INTEGER, Kind.LONG, Kind.DOUBLE);

  private static final Literal ZERO = Literal.of(0.0);

  static Expr asDouble(Scalar number) {
    return Exprs.coalesce(number.real(), Exprs.cast(number.integer(), SqlType.DOUBLE));
  }

  /** The condition that a whole number is no int. */
  static Expr overflows(Expr whole) {
    return Exprs.or(
        Exprs.test(Operator.LESS, whole, Literal.of(Integer.MIN_VALUE)),
        Exprs.test(Operator.GREATER, whole, Literal.of(Integer.MAX_VALUE)));
  }

  /** The result has the wider type of the two, and a long where an int would overflow. */
  Scalar apply(Operator operator, Scalar first, Scalar second) {
    Scalar left = Assumptions.narrow(builder, first, KINDS);
    Scalar right = Assumptions.narrow(builder, second, KINDS);
    Expr whole = builder.store(Exprs.and(left.is(Scalar.WHOLE), right.is(Scalar.WHOLE)));
    Expr integer =
        whole.equals(Literal.FALSE)
            ? Scalar.NO_INTEGER
            : onWholes(operator, left.integer(), right.integer());
    Expr real =
        whole.equals(Literal.TRUE)
            ? Scalar.NO_REAL
            : onDoubles(operator, asDouble(left), asDouble(right), Exprs.not(whole));
    Expr isLong =
        Exprs.or(left.is(Set.of(Kind.LONG)), right.is(Set.of(Kind.LONG)), overflows(integer));
    Set<Kind> kinds =
        Sets.union(
            whole.equals(Literal.FALSE)
                ? Set.<Kind>of()
                : isLong.equals(Literal.TRUE) ? Set.of(Kind.LONG) : Set.of(Kind.INTEGER, Kind.LONG),
            whole.equals(Literal.TRUE) ? Set.<Kind>of() : Set.of(Kind.DOUBLE));
    Expr kind =
        Exprs.choose(
            whole,
            Exprs.choose(isLong, Scalar.tag(Kind.LONG), Scalar.tag(Kind.INTEGER)),
            Scalar.tag(Kind.DOUBLE));
    return new Scalar(
        Sets.immutableEnumSet(kinds), builder.store(kind), integer, real, Scalar.NO_TEXT, false);
  }

  /** The result where the condition holds, and NULL elsewhere. */
  Expr onDoubles(Operator operator, Expr left, Expr right, Expr wanted) {
    Expr result = builder.store(Exprs.apply(operator, left, right));
    Expr keepsSign =
        operator == Operator.MULTIPLY || operator == Operator.DIVIDE
            ? Exprs.or(
                Exprs.not(Exprs.equal(result, ZERO)),
                Exprs.equal(isNegative(left), isNegative(right)))
            : Literal.TRUE;
    Expr finite =
        Exprs.test(
            Operator.LESS_OR_EQUAL,
            Exprs.apply(Operator.ABS, result),
            Literal.of(Double.MAX_VALUE));
    return checked(
        Exprs.when(wanted, result), Exprs.or(Exprs.not(wanted), Exprs.and(finite, keepsSign)));
  }

  /** A function of one double, by its name in a formula. */
  Expr function(String name, Expr argument) {
    return switch (name) {
      case "abs" -> Exprs.apply(Operator.ABS, argument);
      case "floor" -> Exprs.apply(Operator.FLOOR, argument);
      case "ceil" ->
          checked(
              Exprs.apply(Operator.CEIL, argument),
              Exprs.or(
                  Exprs.not(isNegative(argument)),
                  Exprs.test(Operator.LESS_OR_EQUAL, argument, Literal.of(-1.0))));
      case "sqrt" ->
          checked(
              Exprs.apply(Operator.SQRT, Exprs.apply(Operator.ABS, argument)),
              Exprs.not(isNegative(argument)));
      case "signum" ->
          Exprs.choose(
              isNegative(argument),
              Literal.of(-1.0),
              Exprs.choose(Exprs.equal(argument, ZERO), ZERO, Literal.of(1.0)));
      default -> throw new Unsupported("the engines round " + name + "() otherwise than Java does");
    };
  }

  private Expr onWholes(Operator operator, Expr left, Expr right) {
    if (operator == Operator.DIVIDE) {
      throw new Unsupported("it divides whole numbers");
    }
    Expr wide =
        builder.store(
            Exprs.apply(
                operator,
                Exprs.cast(left, SqlType.WIDE_INTEGER),
                Exprs.cast(right, SqlType.WIDE_INTEGER)));
    Expr fits =
        Exprs.test(
            Operator.LESS_OR_EQUAL, Exprs.apply(Operator.ABS, wide), Literal.of(Long.MAX_VALUE));
    return checked(
        Exprs.cast(Exprs.when(fits, wide), SqlType.INTEGER), Exprs.coalesce(fits, Literal.TRUE));
  }

  private Expr checked(Expr value, Expr condition) {
    return builder.store(Exprs.when(Assumptions.assume(builder, condition), value));
  }

  private static Expr isNegative(Expr value) {
    return Exprs.test(Operator.LESS, value, ZERO);
  }
}
