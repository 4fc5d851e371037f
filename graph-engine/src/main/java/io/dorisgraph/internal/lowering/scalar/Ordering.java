package io.dorisgraph.internal.lowering.scalar;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gremlin's total order of values, as keys to sort by: first by type, then within the type. */
public final class Ordering {
  public static final ImmutableSet<Kind> KINDS =
      Sets.immutableEnumSet(
          Kind.NULL,
          Kind.BOOLEAN,
          Kind.BYTE,
          Kind.SHORT,
          Kind.INTEGER,
          Kind.LONG,
          Kind.FLOAT,
          Kind.DOUBLE,
          Kind.DATE_TIME,
          Kind.STRING);

  private static final long EXACT_IN_A_DOUBLE = 1L << 53;

  private Ordering() {}

  public static List<Expr> keys(Scalar value) {
    ListMultimap<Integer, Kind> kindsByRank = MultimapBuilder.treeKeys().arrayListValues().build();
    value.kinds().forEach(kind -> kindsByRank.put(rank(kind), kind));
    Expr rank = Scalar.NO_INTEGER;
    for (int each : kindsByRank.keySet()) {
      rank = Exprs.choose(value.is(kindsByRank.get(each)), Literal.of(each), rank);
    }
    Expr text = value.wide() ? Exprs.apply(Operator.JAVA_ORDER, value.text()) : value.text();
    return Stream.concat(Stream.of(rank, text), numberKeys(value))
        .filter(key -> !(key instanceof Literal))
        .toList();
  }

  /**
   * The condition that a value is no fraction so large that it ties with several whole numbers.
   * Those differ from each other, so no keys could give that order.
   */
  public static Expr isUnambiguous(Scalar value) {
    return Exprs.and(
        isOutside(value, Kind.INTEGER, Set.of(Kind.FLOAT), 1 << 24, Integer.MAX_VALUE + 1.0),
        isOutside(value, Kind.LONG, Scalar.FRACTIONAL, (double) EXACT_IN_A_DOUBLE, 0x1p63));
  }

  private static Expr isOutside(
      Scalar value, Kind whole, Set<Kind> fractions, double low, double high) {
    if (!value.kinds().contains(whole) || Collections.disjoint(value.kinds(), fractions)) {
      return Literal.TRUE;
    }
    Expr size = Exprs.apply(Operator.ABS, value.real());
    return Exprs.fails(
        Exprs.and(
            value.is(fractions),
            Exprs.test(Operator.GREATER_OR_EQUAL, size, Literal.of(low)),
            Exprs.test(Operator.LESS_OR_EQUAL, size, Literal.of(high))));
  }

  /** A whole number meets a fraction as a double, but another whole number as it is. */
  private static Stream<Expr> numberKeys(Scalar value) {
    if (value.integer() instanceof Literal || value.real() instanceof Literal) {
      return Stream.of(value.integer(), value.real());
    }
    Expr approximate = Exprs.coalesce(value.real(), Exprs.cast(value.integer(), SqlType.DOUBLE));
    Expr huge =
        Exprs.test(
            Operator.GREATER_OR_EQUAL,
            Exprs.apply(Operator.ABS, approximate),
            Literal.of((double) EXACT_IN_A_DOUBLE));
    return value.kinds().contains(Kind.LONG)
        ? Stream.of(
            approximate,
            Exprs.choose(huge, Exprs.coalesce(value.integer(), Literal.of(0)), Literal.of(0)))
        : Stream.of(approximate);
  }

  private static int rank(Kind kind) {
    return switch (kind) {
      case NULL -> 0;
      case BOOLEAN -> 1;
      case BYTE, SHORT, INTEGER, LONG, FLOAT, DOUBLE -> 2;
      case DATE_TIME -> 3;
      case STRING -> 4;
      default -> throw new Unsupported("it sorts values of type " + kind.tag());
    };
  }
}
