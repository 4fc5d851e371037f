package io.dorisgraph.internal.lowering.scalar;

import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.DateTimes;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.Texts;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.jspecify.annotations.Nullable;

/** Compares values of one kind with a constant. Values of different types are only ever unequal. */
final class Comparisons {
  private Comparisons() {}

  static Expr compare(Scalar value, Kind kind, Compare comparison, @Nullable Object operand) {
    if (comparison == Compare.eq || comparison == Compare.neq) {
      Expr equal = within(value, kind, Collections.singletonList(operand));
      return comparison == Compare.eq ? equal : Exprs.not(equal);
    } else if (!areComparable(kind, operand)) {
      return Literal.FALSE;
    }
    Operator operator = operator(comparison);
    if (operand instanceof Number number) {
      return NumberLine.of(kind).compare(lane(value, kind), operator, number);
    } else if (operand instanceof String text) {
      return value.wide() && Texts.isWide(text)
          ? Exprs.test(
              operator,
              Exprs.apply(Operator.JAVA_ORDER, value.text()),
              Exprs.apply(Operator.JAVA_ORDER, Literal.of(text)))
          : Exprs.test(operator, value.text(), Literal.of(text));
    } else if (operand instanceof OffsetDateTime time) {
      Operator strict =
          comparison == Compare.lt || comparison == Compare.lte ? Operator.LESS : Operator.GREATER;
      return Exprs.or(
          Exprs.test(strict, value.text(), instant(time)),
          Exprs.and(
              Exprs.equal(value.text(), instant(time)),
              Exprs.test(operator, value.integer(), offset(time))));
    }
    throw new Unsupported("it compares values of type " + kind.tag() + " by size");
  }

  static Expr within(Scalar value, Kind kind, Collection<?> options) {
    List<Literal> points = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Object option : options) {
      if (!areComparable(kind, option)) {
        continue;
      }
      if (option instanceof Number number) {
        NumberLine.of(kind).findEqual(lane(value, kind), number, points, others);
      } else if (option instanceof OffsetDateTime time) {
        others.add(
            Exprs.and(
                Exprs.equal(value.text(), instant(time)),
                Exprs.equal(value.integer(), offset(time))));
      } else {
        points.add(Literal.of(String.valueOf(option)));
      }
    }
    return Exprs.or(Exprs.in(lane(value, kind), points), Exprs.or(others));
  }

  /**
   * Whether Gremlin compares the two by value, and not only by type. SQL can too, or this throws.
   */
  private static boolean areComparable(Kind kind, @Nullable Object operand) {
    Kind other = Kind.of(operand).orElse(null);
    if (operand instanceof Number number) {
      if (other == null || kind == Kind.BIG_INTEGER || kind == Kind.BIG_DECIMAL) {
        throw new Unsupported("it compares numbers of unlimited size");
      }
      return (Scalar.WHOLE.contains(kind) || Scalar.FRACTIONAL.contains(kind))
          && !Double.isNaN(number.doubleValue());
    } else if (operand instanceof String text && !Texts.isWellFormed(text)) {
      throw new Unsupported("its text is not valid Unicode");
    }
    boolean distant =
        operand instanceof OffsetDateTime
            && (kind == Kind.DISTANT_DATE_TIME || other == Kind.DISTANT_DATE_TIME);
    if (distant
        || ((kind == Kind.JSON || !Scalar.hasLane(kind))
            && (other == null || !Scalar.hasLane(other)))) {
      throw new Unsupported("it compares values of type " + kind.tag());
    }
    return kind == other;
  }

  private static Expr lane(Scalar value, Kind kind) {
    if (Scalar.WHOLE.contains(kind)) {
      return value.integer();
    }
    return Scalar.FRACTIONAL.contains(kind) ? value.real() : value.text();
  }

  static Operator operator(Compare comparison) {
    return switch (comparison) {
      case eq -> Operator.EQUAL;
      case neq -> Operator.NOT_EQUAL;
      case lt -> Operator.LESS;
      case lte -> Operator.LESS_OR_EQUAL;
      case gt -> Operator.GREATER;
      case gte -> Operator.GREATER_OR_EQUAL;
    };
  }

  private static Literal instant(OffsetDateTime time) {
    return Literal.of(DateTimes.instantText(time));
  }

  private static Literal offset(OffsetDateTime time) {
    return Literal.of(time.getOffset().getTotalSeconds());
  }
}
