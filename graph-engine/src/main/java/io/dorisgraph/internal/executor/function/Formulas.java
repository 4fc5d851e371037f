package io.dorisgraph.internal.executor.function;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.graphindex.Cell;
import io.dorisgraph.internal.plan.Expression.Formula;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** {@code math()}, with the operators and functions whose results Java defines exactly. */
public final class Formulas {
  private static final ImmutableMap<String, DoubleBinaryOperator> OF_TWO =
      ImmutableMap.of(
          "+",
          Double::sum,
          "-",
          (one, other) -> one - other,
          "*",
          (one, other) -> one * other,
          "/",
          (one, other) -> one / divisor(other),
          "%",
          (one, other) -> one % divisor(other));
  private static final ImmutableMap<String, DoubleUnaryOperator> OF_ONE =
      ImmutableMap.of(
          "+",
          value -> value,
          "-",
          value -> -value,
          "abs",
          Math::abs,
          "floor",
          Math::floor,
          "ceil",
          Math::ceil,
          "sqrt",
          Math::sqrt);

  private Formulas() {}

  /** Null for a formula with any other operator or function. */
  public static Evaluator.@Nullable Factory of(
      Formula.Term formula, List<Evaluator.Factory> inputs) {
    ToDoubleFunction<double[]> function = compile(formula);
    return function == null
        ? null
        : execution -> {
          Evaluator[] evaluators = Evaluator.openAll(inputs, execution);
          double[] values = new double[evaluators.length];
          return (current, trail) -> {
            for (int i = 0; i < values.length; i++) {
              Object value = evaluators[i].of(current, trail);
              if (value == Cell.MISSING) {
                return value;
              }
              if (!(value instanceof Number number)) {
                throw Retreat.unexpectedValue();
              }
              values[i] = number.doubleValue();
            }
            return function.applyAsDouble(values);
          };
        };
  }

  private static @Nullable ToDoubleFunction<double[]> compile(Formula.Term term) {
    if (term instanceof Formula.Numeral numeral) {
      return values -> numeral.value();
    } else if (term instanceof Formula.Operand operand) {
      return values -> values[operand.index()];
    }
    Formula.Operation operation = (Formula.Operation) term;
    ToDoubleFunction<double[]> first = compile(operation.operands().get(0));
    if (operation.operands().size() == 1) {
      DoubleUnaryOperator function = OF_ONE.get(operation.name());
      return first == null || function == null
          ? null
          : values -> function.applyAsDouble(first.applyAsDouble(values));
    }
    ToDoubleFunction<double[]> second = compile(operation.operands().get(1));
    DoubleBinaryOperator operator = OF_TWO.get(operation.name());
    return first == null || second == null || operator == null
        ? null
        : values ->
            operator.applyAsDouble(first.applyAsDouble(values), second.applyAsDouble(values));
  }

  /** The step fails on a division by zero. */
  private static double divisor(double value) {
    if (value == 0) {
      throw Retreat.unexpectedValue();
    }
    return value;
  }
}
