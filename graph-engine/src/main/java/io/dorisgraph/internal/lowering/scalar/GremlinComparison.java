package io.dorisgraph.internal.lowering.scalar;

import io.dorisgraph.internal.cancel.InterruptibleRegex;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.ValuePredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.CompareType;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** A comparison as TinkerPop's own function, which has the last word on what passes it. */
public record GremlinComparison(PBiPredicate<?, ?> function, @Nullable Object operand) {
  /** Takes a comparison with a constant. */
  public static GremlinComparison of(ValuePredicate.Comparison comparison) {
    Object operand = ((Expression.Constant) comparison.operand()).value();
    return new GremlinComparison(function(comparison.operator(), operand), operand);
  }

  public static PBiPredicate<?, ?> function(
      ValuePredicate.Operator operator, @Nullable Object operand) {
    return switch (operator) {
      case EQ -> Compare.eq;
      case NEQ -> Compare.neq;
      case LT -> Compare.lt;
      case LTE -> Compare.lte;
      case GT -> Compare.gt;
      case GTE -> Compare.gte;
      case WITHIN -> Contains.within;
      case WITHOUT -> Contains.without;
      case STARTING_WITH -> Text.startingWith;
      case NOT_STARTING_WITH -> Text.notStartingWith;
      case ENDING_WITH -> Text.endingWith;
      case NOT_ENDING_WITH -> Text.notEndingWith;
      case CONTAINING -> Text.containing;
      case NOT_CONTAINING -> Text.notContaining;
      case REGEX -> new InterruptibleRegex(String.valueOf(operand), false);
      case NOT_REGEX -> new InterruptibleRegex(String.valueOf(operand), true);
      case TYPE_OF -> CompareType.typeOf;
    };
  }

  @SuppressWarnings("unchecked") // A value of the wrong type fails here as it would in the JVM.
  boolean passes(@Nullable Object value) {
    try {
      return ((PBiPredicate<Object, Object>) function).test(value, operand);
    } catch (TraversalInterruptedException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new Unsupported("its predicate fails on the value " + value);
    }
  }
}
