package io.dorisgraph.internal.lowering.scalar;

import com.google.common.math.LongMath;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;

/**
 * All the values of one numeric kind, in order, each at a position. Gremlin promotes two numbers to
 * a common type before it compares them, which may round either. Rather than copy those rules, this
 * asks TinkerPop itself, by bisection, where on the line an operand falls. SQL is then left with a
 * comparison between two numbers of one type.
 *
 * @param at the value at a position, from {@code first} to {@code last}
 */
record NumberLine(long first, long last, LongFunction<Number> at) {
  private static final long LAST_FLOAT = Float.floatToIntBits(Float.MAX_VALUE);
  private static final long LAST_DOUBLE = Double.doubleToLongBits(Double.MAX_VALUE);

  static NumberLine of(Kind kind) {
    return switch (kind) {
      case BYTE -> new NumberLine(Byte.MIN_VALUE, Byte.MAX_VALUE, position -> (byte) position);
      case SHORT -> new NumberLine(Short.MIN_VALUE, Short.MAX_VALUE, position -> (short) position);
      case INTEGER ->
          new NumberLine(Integer.MIN_VALUE, Integer.MAX_VALUE, position -> (int) position);
      case LONG -> new NumberLine(Long.MIN_VALUE, Long.MAX_VALUE, position -> position);
      case FLOAT ->
          new NumberLine(
              -LAST_FLOAT,
              LAST_FLOAT,
              position ->
                  Math.copySign(Float.intBitsToFloat((int) Math.abs(position)), (float) position));
      case DOUBLE ->
          new NumberLine(
              -LAST_DOUBLE,
              LAST_DOUBLE,
              position ->
                  Math.copySign(Double.longBitsToDouble(Math.abs(position)), (double) position));
      default -> throw new IllegalArgumentException(kind.name());
    };
  }

  /** The condition that the lane is less or greater than the operand, or perhaps equal. */
  Expr compare(Expr lane, Operator operator, Number operand) {
    boolean below = operator == Operator.LESS || operator == Operator.GREATER_OR_EQUAL;
    OptionalLong bound = below ? firstNotLess(operand) : lastNotGreater(operand);
    // With no bound, every value is less than the operand, or every one is greater.
    return bound.isPresent()
        ? Exprs.test(operator, lane, literal(bound.getAsLong()))
        : Literal.of(operator == Operator.LESS || operator == Operator.GREATER);
  }

  /**
   * Adds the value that equals the operand to the points, or a condition for several to the ranges.
   */
  void findEqual(Expr lane, Number operand, List<Literal> points, List<Expr> ranges) {
    // A long list of ids is not worth a bisection for each.
    if (isWhole(operand) && isWhole(at.apply(0))) {
      if (operand.longValue() >= first && operand.longValue() <= last) {
        points.add(Literal.of(operand.longValue()));
      }
      return;
    }
    OptionalLong from = firstNotLess(operand);
    OptionalLong to = lastNotGreater(operand);
    if (from.isEmpty() || to.isEmpty() || from.getAsLong() > to.getAsLong()) {
      return;
    }
    if (from.equals(to)) {
      points.add(literal(from.getAsLong()));
    } else {
      ranges.add(
          Exprs.and(
              Exprs.test(Operator.GREATER_OR_EQUAL, lane, literal(from.getAsLong())),
              Exprs.test(Operator.LESS_OR_EQUAL, lane, literal(to.getAsLong()))));
    }
  }

  private static boolean isWhole(Number number) {
    return Kind.of(number).filter(Scalar.WHOLE::contains).isPresent();
  }

  private OptionalLong firstNotLess(Number operand) {
    return firstWhere(position -> !Compare.lt.test(at.apply(position), operand));
  }

  private OptionalLong lastNotGreater(Number operand) {
    long greater =
        firstWhere(position -> Compare.gt.test(at.apply(position), operand)).orElse(last);
    if (!Compare.gt.test(at.apply(greater), operand)) {
      return OptionalLong.of(last);
    }
    return greater == first ? OptionalLong.empty() : OptionalLong.of(greater - 1);
  }

  /** The first position with a property that all later ones have too. */
  private OptionalLong firstWhere(LongPredicate holds) {
    long low = first;
    long high = last;
    while (low < high) {
      long middle = LongMath.mean(low, high);
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return holds.test(low) ? OptionalLong.of(low) : OptionalLong.empty();
  }

  private Literal literal(long position) {
    Number value = at.apply(position);
    return value instanceof Float || value instanceof Double
        ? Literal.of(value.doubleValue())
        : Literal.of(value.longValue());
  }
}
