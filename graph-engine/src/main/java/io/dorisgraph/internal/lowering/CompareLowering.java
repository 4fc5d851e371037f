package io.dorisgraph.internal.lowering;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.lowering.builder.Assumptions;
import io.dorisgraph.internal.lowering.builder.Correlation;
import io.dorisgraph.internal.lowering.builder.Decorrelation;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.scalar.ObjectComparisons;
import io.dorisgraph.internal.lowering.scalar.Predicates;
import io.dorisgraph.internal.lowering.shape.ConstantShape;
import io.dorisgraph.internal.lowering.shape.EntryShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.lowering.shape.VertexShape;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.plan.ValuePredicate.Comparison;
import io.dorisgraph.internal.plan.ValuePredicate.Operator;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.Kind;
import java.util.Collection;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Conditions that compare two objects of the same row. */
record CompareLowering(RelationBuilder builder, Shape subject) {
  /** Numbers and UUIDs that meet an id are left to the JVM, which spells them as Java does. */
  private static final ImmutableSet<Kind> KINDS_BESIDE_IDS =
      Sets.immutableEnumSet(Kind.NULL, Kind.BOOLEAN, Kind.STRING, Kind.DATE_TIME);

  static void filter(RelationBuilder builder, Condition.Compare condition) {
    CompareLowering lowering = new CompareLowering(builder, operand(builder, condition.subject()));
    if (condition.predicate() instanceof Comparison comparison && isMembership(comparison)) {
      Decorrelation.require(
          builder, lowering.search(comparison), comparison.operator() == Operator.WITHIN);
    } else {
      builder.filter(lowering.test(condition.predicate()));
    }
  }

  static void isAt(RelationBuilder builder, Condition.IsAt condition) {
    Part expected = builder.traverser().bindings().get(condition.variable());
    if (expected == null || !expected.isCertain()) {
      throw new Unsupported("its traversal reduces before its last label");
    }
    requireEqual(builder, expected.shape());
  }

  /** Keeps the traversers that are at the object. TinkerPop fails on those that are at null. */
  static void requireEqual(RelationBuilder builder, Shape expected) {
    Shape current =
        builder
            .current()
            .mapShapes(
                shape ->
                    shape instanceof Scalar value ? Assumptions.notNull(builder, value) : shape);
    builder.filter(ObjectComparisons.areEqual(current, expected));
  }

  private Expr test(ValuePredicate predicate) {
    if (predicate instanceof ValuePredicate.And and) {
      return Exprs.and(and.terms().stream().map(this::test).toList());
    } else if (predicate instanceof ValuePredicate.Or or) {
      return Exprs.or(or.terms().stream().map(this::test).toList());
    } else if (predicate instanceof ValuePredicate.Not not) {
      return Exprs.fails(test(not.term()));
    }
    Comparison comparison = (Comparison) predicate;
    if (isMembership(comparison)) {
      Expr within = Decorrelation.exists(search(comparison));
      return comparison.operator() == Operator.WITHIN ? within : Exprs.fails(within);
    } else if (comparison.operator().isAboutText() || comparison.operator() == Operator.TYPE_OF) {
      throw new Unsupported("its predicate is no comparison, and neither within() nor without()");
    }
    return compare(
        builder, comparison.operator(), operand(builder, comparison.operand()), comparison.asIds());
  }

  /** A subplan that has a result if the collection holds the subject. */
  private RelationBuilder search(Comparison comparison) {
    Shape collection = operand(builder, comparison.operand());
    if (!CollectionLowering.isCollection(collection)) {
      throw new Unsupported("it looks within something that is no collection");
    }
    boolean asIds = comparison.asIds();
    RelationBuilder child =
        builder.childOn(Part.of(new EntryShape(subject, collection)), Correlation.NONE);
    if (collection instanceof ConstantShape constant && subject instanceof Scalar value) {
      Collection<?> members = (Collection<?>) constant.objects().get(0);
      Expression options =
          new Expression.Constant(asIds ? members.stream().map(Ids::asText).toList() : members);
      child.filter(
          Predicates.test(
              asIds ? Assumptions.narrow(child, value, KINDS_BESIDE_IDS) : value,
              new Comparison(Operator.WITHIN, options, false)));
    } else {
      child.detach();
      child.moveTo(collection);
      CollectionLowering.unfold(child);
      child.filter(compare(child, Operator.EQ, child.current(), asIds));
    }
    return child;
  }

  private Expr compare(RelationBuilder rows, Operator operator, Shape other, boolean asIds) {
    Set<Kind> kinds = asIds ? KINDS_BESIDE_IDS : ObjectComparisons.KINDS;
    UnaryOperator<Shape> comparable =
        shape -> shape instanceof Scalar value ? Assumptions.narrow(rows, value, kinds) : shape;
    Expr result =
        ObjectComparisons.compare(
            subject.mapShapes(comparable), operator, other.mapShapes(comparable));
    // A hop that must come back to known vertices can look their edges up.
    return operator == Operator.EQ
            && subject instanceof VertexShape one
            && other instanceof VertexShape known
        ? Exprs.and(result, rows.statement().restriction(one.id(), known.id()))
        : result;
  }

  private static boolean isMembership(Comparison comparison) {
    return comparison.operator() == Operator.WITHIN || comparison.operator() == Operator.WITHOUT;
  }

  private static Shape operand(RelationBuilder builder, Expression operand) {
    return builder.require(
        operand instanceof Expression.Variable variable
            ? Variables.value(builder, variable, false)
            : Subplans.value(builder, operand));
  }
}
