package io.dorisgraph.internal.lowering.scalar;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.lowering.shape.Alternatives;
import io.dorisgraph.internal.lowering.shape.ConstantShape;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;

/** Compares two objects of the same row. No condition here is ever NULL for objects that exist. */
public final class ObjectComparisons {
  /** The kinds that {@link #compare} takes. */
  public static final ImmutableSet<Kind> KINDS =
      Sets.immutableEnumSet(Sets.union(Ordering.KINDS, Set.of(Kind.UNIQUE_ID)));

  private ObjectComparisons() {}

  /** Java's equality, in which 1 is not 1L. */
  public static Expr areEqual(Shape first, Shape second) {
    return anyPair(
        first,
        second,
        (one, other) -> {
          if (one instanceof ElementShape element && other instanceof ElementShape peer) {
            return element.entity() == peer.entity()
                ? Exprs.equal(peer.id(), element.id())
                : Literal.FALSE;
          } else if (one instanceof Scalar value && other instanceof Scalar peer) {
            return Collections.disjoint(value.kinds(), peer.kinds())
                ? Literal.FALSE
                : Exprs.and(Streams.zip(value.identity(), peer.identity(), Exprs::same).toList());
          }
          return neverEqual(one, other);
        });
  }

  /**
   * Gremlin's comparison, in which 1 equals 1L, and objects of different types are only unequal.
   */
  public static Expr compare(Shape first, ValuePredicate.Operator comparison, Shape second) {
    if (comparison == ValuePredicate.Operator.NEQ) {
      return Exprs.not(compare(first, ValuePredicate.Operator.EQ, second));
    }
    Operator operator =
        Comparisons.operator((Compare) GremlinComparison.function(comparison, null));
    return anyPair(
        first,
        second,
        (one, other) -> {
          if (one instanceof ElementShape element && other instanceof ElementShape peer) {
            return element.entity() == peer.entity()
                ? texts(
                    operator, Scalar.ofString(element.id(), true), Scalar.ofString(peer.id(), true))
                : Literal.FALSE;
          }
          return one instanceof Scalar value && other instanceof Scalar peer
              ? scalars(operator, value, peer)
              : neverEqual(one, other);
        });
  }

  private static Expr anyPair(Shape first, Shape second, BiFunction<Shape, Shape, Expr> test) {
    List<Expr> terms = new ArrayList<>();
    for (Part one : Alternatives.of(first)) {
      for (Part other : Alternatives.of(second)) {
        terms.add(
            Exprs.and(
                Exprs.holds(one.present()),
                Exprs.holds(other.present()),
                test.apply(one.shape(), other.shape())));
      }
    }
    return Exprs.or(terms);
  }

  private static Expr neverEqual(Shape one, Shape other) {
    // A constant may be anything, and a value may be a list or a map that another program wrote.
    boolean differ =
        Stream.of(one, other).noneMatch(ConstantShape.class::isInstance)
            && Stream.of(one, other)
                .anyMatch(
                    shape ->
                        shape instanceof ElementShape
                            || (shape instanceof Scalar value
                                && value.kinds().stream()
                                    .allMatch(kind -> Scalar.hasLane(kind) && kind != Kind.JSON)));
    if (!differ) {
      throw new Unsupported("it compares more than elements or plain values");
    }
    return Literal.FALSE;
  }

  private static Expr scalars(Operator operator, Scalar left, Scalar right) {
    Set<Kind> all = Sets.union(left.kinds(), right.kinds());
    boolean roundsToFloat = all.containsAll(Set.of(Kind.FLOAT, Kind.INTEGER));
    if (roundsToFloat
        || (operator != Operator.EQUAL
            && left.kinds().contains(Kind.UNIQUE_ID)
            && right.kinds().contains(Kind.UNIQUE_ID))) {
      throw new Unsupported("it compares floats with ints, or UUIDs by size");
    }
    Expr wholeLeft = Exprs.cast(left.integer(), SqlType.DOUBLE);
    Expr wholeRight = Exprs.cast(right.integer(), SqlType.DOUBLE);
    boolean orEqual = operator != Operator.LESS && operator != Operator.GREATER;
    Operator strict =
        operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL
            ? Operator.LESS
            : Operator.GREATER;
    Expr instants =
        Exprs.or(
            operator == Operator.EQUAL
                ? Literal.FALSE
                : Exprs.test(strict, left.text(), right.text()),
            Exprs.and(
                Exprs.equal(left.text(), right.text()),
                Exprs.test(operator, left.integer(), right.integer())));
    List<Expr> terms = new ArrayList<>();
    terms.add(
        Exprs.and(
            left.is(Scalar.WHOLE),
            right.is(Scalar.WHOLE),
            Exprs.test(operator, left.integer(), right.integer())));
    terms.add(
        Exprs.and(
            left.is(Scalar.WHOLE),
            right.is(Scalar.FRACTIONAL),
            Exprs.test(operator, wholeLeft, right.real())));
    terms.add(
        Exprs.and(
            left.is(Scalar.FRACTIONAL),
            right.is(Scalar.WHOLE),
            Exprs.test(operator, left.real(), wholeRight)));
    terms.add(
        Exprs.and(
            left.is(Scalar.FRACTIONAL),
            right.is(Scalar.FRACTIONAL),
            Exprs.test(operator, left.real(), right.real())));
    ImmutableMap.<Kind, Expr>of(
            Kind.NULL, Literal.of(orEqual),
            Kind.STRING, texts(operator, left, right),
            Kind.BOOLEAN, Exprs.test(operator, left.text(), right.text()),
            Kind.UNIQUE_ID, Exprs.equal(left.text(), right.text()),
            Kind.DATE_TIME, instants)
        .forEach(
            (kind, test) ->
                terms.add(Exprs.and(left.is(Set.of(kind)), right.is(Set.of(kind)), test)));
    return Exprs.or(terms);
  }

  private static Expr texts(Operator operator, Scalar left, Scalar right) {
    return operator != Operator.EQUAL && left.wide() && right.wide()
        ? Exprs.test(
            operator,
            Exprs.apply(Operator.JAVA_ORDER, left.text()),
            Exprs.apply(Operator.JAVA_ORDER, right.text()))
        : Exprs.test(operator, left.text(), right.text());
  }
}
