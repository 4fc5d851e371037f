package io.dorisgraph.internal.lowering;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.lowering.builder.Assumptions;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Expression.Formula;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Formulas, where the engines' doubles give Java's results to the last bit. */
record FormulaLowering(RelationBuilder builder, List<Expr> inputs) {
  static void project(RelationBuilder builder, Formula formula) {
    List<Expr> inputs = new ArrayList<>();
    for (Expression input : formula.inputs()) {
      Scalar value = Scalar.require(builder.require(Subplans.value(builder, input)));
      Scalar number =
          Assumptions.narrow(builder, value, Sets.union(Scalar.WHOLE, Scalar.FRACTIONAL));
      inputs.add(builder.store(Arithmetic.asDouble(number)));
    }
    builder.moveTo(Scalar.ofDouble(new FormulaLowering(builder, inputs).lower(formula.result())));
  }

  private Expr lower(Formula.Term term) {
    if (term instanceof Formula.Numeral numeral) {
      return Literal.of(numeral.value());
    } else if (term instanceof Formula.Operand operand) {
      return inputs.get(operand.index());
    }
    Formula.Operation operation = (Formula.Operation) term;
    String name = operation.name();
    List<Expr> operands = operation.operands().stream().map(this::lower).toList();
    Arithmetic arithmetic = new Arithmetic(builder);
    if (operands.size() == 2) {
      // Java squares by multiplying.
      boolean squares = name.equals("^") && operands.get(1).equals(Literal.of(2.0));
      return arithmetic.onDoubles(
          operator(squares ? "*" : name),
          operands.get(0),
          operands.get(squares ? 0 : 1),
          Literal.TRUE);
    }
    return name.equals("-") || name.equals("+")
        ? arithmetic.onDoubles(
            Operator.MULTIPLY,
            Literal.of(name.equals("-") ? -1.0 : 1.0),
            operands.get(0),
            Literal.TRUE)
        : builder.store(arithmetic.function(name, operands.get(0)));
  }

  private static Operator operator(String symbol) {
    return switch (symbol) {
      case "+" -> Operator.ADD;
      case "-" -> Operator.SUBTRACT;
      case "*" -> Operator.MULTIPLY;
      case "/" -> Operator.DIVIDE;
      default ->
          throw new Unsupported("the engines compute " + symbol + " otherwise than Java does");
    };
  }
}
