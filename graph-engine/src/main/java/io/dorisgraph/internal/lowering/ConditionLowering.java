package io.dorisgraph.internal.lowering;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.lowering.builder.ElementProperties;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.scalar.Predicates;
import io.dorisgraph.internal.lowering.scalar.PropertyValue;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.PropertyShape;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Condition;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Expression.Token;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Plan;
import io.dorisgraph.internal.plan.ValuePredicate;
import io.dorisgraph.internal.source.PropertyReader;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Keeps the traversers for which a condition holds. */
final class ConditionLowering {
  static final Dispatch<Condition> CONDITIONS =
      new Dispatch<Condition>()
          .add(Condition.Never.class, (builder, never) -> builder.filter(Literal.FALSE))
          .addByShape(
              Condition.Test.class,
              (builder, test) -> builder.filter(of(builder, builder.current(), test)))
          .addByShape(
              Condition.HasKey.class,
              (builder, has) -> builder.filter(of(builder, builder.current(), has)))
          .addByShape(
              Condition.IsVertexProperty.class,
              (builder, is) ->
                  builder.filter(
                      Literal.of(
                          PropertyShape.require(builder.current()).isOfVertex() == is.wanted())))
          .add(Condition.Compare.class, CompareLowering::filter)
          .add(Condition.IsAt.class, CompareLowering::isAt)
          .add(Condition.IsSimple.class, PathLowering::filter)
          .add(
              Condition.HasLooped.class,
              (builder, looped) ->
                  builder.filter(Literal.of(LoopLowering.count(builder, null) >= looped.times())))
          .add(Condition.Exists.class, (builder, exists) -> builder.filter(holds(builder, exists)));

  private ConditionLowering() {}

  static void filter(RelationBuilder builder, Condition condition) {
    CONDITIONS.lower(builder, condition);
  }

  /** The condition as an expression, for a node that keeps the other traversers too. */
  static Expr holds(RelationBuilder builder, Condition condition) {
    return condition instanceof Condition.Exists exists
        ? Exprs.or(exists.plans().stream().map(plan -> Subplans.exists(builder, plan)).toList())
        : Subplans.exists(builder, Plan.of(new Node.Filter(condition)));
  }

  /** A Test or a HasKey, with an object of the row as its current one. */
  static Expr of(RelationBuilder builder, Shape object, Condition condition) {
    if (condition instanceof Condition.HasKey has) {
      Expr present =
          ElementProperties.property(builder, ElementShape.require(object), has.key()).present();
      return has.wanted() ? present : Exprs.fails(present);
    }
    Condition.Test test = (Condition.Test) condition;
    if (test.subject().equals(Expression.CURRENT)) {
      return passes(builder, Scalar.require(object), test.predicate());
    }
    Token.Name token = test.subject() instanceof Token given ? given.name() : null;
    boolean ofProperties = token == Token.Name.KEY || token == Token.Name.VALUE;
    if (object instanceof PropertyShape && !ofProperties) {
      throw new Unsupported("it looks at the id, the label or the meta-properties of a property");
    } else if (test.subject() instanceof Expression.Property property) {
      return has(builder, ElementShape.require(object), property.key(), test.predicate());
    }
    return object instanceof ElementShape && ofProperties
        ? Literal.FALSE
        : passes(
            builder,
            PropertyLowering.token(builder, object, requireNonNull(token)),
            test.predicate());
  }

  private static Expr passes(RelationBuilder builder, Scalar value, ValuePredicate predicate) {
    return builder
        .statement()
        .arguments()
        .condition(arguments -> Predicates.test(value, arguments.bind(predicate)));
  }

  private static Expr has(
      RelationBuilder builder, ElementShape element, String key, ValuePredicate predicate) {
    PropertyReader reader = ElementProperties.reader(builder, element, key);
    PropertyValue value = reader.read(builder::store);
    return builder
        .statement()
        .arguments()
        .condition(
            arguments -> {
              ValuePredicate bound = arguments.bind(predicate);
              Expr passes = Predicates.test(value, bound);
              return Exprs.and(reader.mayBe(wanted(bound)), passes);
            });
  }

  /** The values that the predicate asks for, or none if it asks for anything else. */
  private static Collection<?> wanted(ValuePredicate predicate) {
    if (!(predicate instanceof ValuePredicate.Comparison comparison
        && comparison.operand() instanceof Expression.Constant operand)) {
      return List.of();
    } else if (comparison.operator() == ValuePredicate.Operator.EQ) {
      return Collections.singletonList(operand.value());
    }
    return comparison.operator() == ValuePredicate.Operator.WITHIN
            && operand.value() instanceof Collection<?> values
        ? values
        : List.of();
  }
}
