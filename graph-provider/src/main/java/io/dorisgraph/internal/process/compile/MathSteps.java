package io.dorisgraph.internal.process.compile;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import net.objecthunter.exp4j.shuntingyard.ShuntingYard;
import net.objecthunter.exp4j.tokenizer.FunctionToken;
import net.objecthunter.exp4j.tokenizer.NumberToken;
import net.objecthunter.exp4j.tokenizer.OperatorToken;
import net.objecthunter.exp4j.tokenizer.Token;
import net.objecthunter.exp4j.tokenizer.VariableToken;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MathStep;

/** {@code math}, where the engines' doubles give Java's results to the last bit. */
final class MathSteps {
  private static final String CURRENT = "_";

  private MathSteps() {}

  static void math(Pipeline pipeline, MathStep<?> step) {
    MathStep.TinkerExpression expression =
        Steps.field(step, "expression", MathStep.TinkerExpression.class);
    Token[] tokens = parse(Steps.field(step, "equation", String.class), expression);
    Map<String, Expr> variables = new HashMap<>();
    for (String name : expression.getVariables()) {
      Traversal<?, ?> by = Children.at(step.getLocalChildren(), variables.size());
      Part value =
          name.equals(CURRENT)
              ? Children.first(pipeline, by)
              : Children.firstOn(pipeline, Part.of(Scopes.require(pipeline, step, name)), by);
      Scalar number =
          Assumptions.narrow(
              pipeline,
              Scalar.require(Children.keep(pipeline, value)),
              Sets.union(Scalar.WHOLE, Scalar.FRACTIONAL));
      variables.put(name, pipeline.store(Arithmetic.asDouble(number)));
    }
    Arithmetic arithmetic = new Arithmetic(pipeline);
    Deque<Expr> stack = new ArrayDeque<>();
    for (Token token : tokens) {
      if (token instanceof NumberToken number && Double.isFinite(number.getValue())) {
        stack.push(Literal.of(number.getValue()));
      } else if (token instanceof VariableToken variable
          && variables.containsKey(variable.getName())) {
        stack.push(variables.get(variable.getName()));
      } else if (token instanceof FunctionToken function) {
        stack.push(
            pipeline.store(arithmetic.function(function.getFunction().getName(), stack.pop())));
      } else if (token instanceof OperatorToken operator) {
        stack.push(
            operate(
                arithmetic,
                operator.getOperator().getSymbol(),
                operator.getOperator().getNumOperands(),
                stack));
      } else {
        throw new Unsupported("its equation has a term that SQL lacks");
      }
    }
    pipeline.moveTo(Scalar.ofDouble(stack.pop()));
  }

  private static Expr operate(
      Arithmetic arithmetic, String symbol, int operands, Deque<Expr> stack) {
    Expr right = stack.pop();
    if (operands == 1) {
      return arithmetic.onDoubles(
          Operator.MULTIPLY, Literal.of(symbol.equals("-") ? -1.0 : 1.0), right, Literal.TRUE);
    }
    Expr left = stack.pop();
    // Java squares by multiplying.
    boolean squares = symbol.equals("^") && right.equals(Literal.of(2.0));
    Operator operator =
        switch (squares ? "*" : symbol) {
          case "+" -> Operator.ADD;
          case "-" -> Operator.SUBTRACT;
          case "*" -> Operator.MULTIPLY;
          case "/" -> Operator.DIVIDE;
          default ->
              throw new Unsupported("the engines compute " + symbol + " otherwise than Java does");
        };
    return arithmetic.onDoubles(operator, left, squares ? left : right, Literal.TRUE);
  }

  /** The terms in postfix order, as the library that {@code math()} runs on sees them. */
  private static Token[] parse(String equation, MathStep.TinkerExpression expression) {
    try {
      if (expression.getExpression().validate(false).isValid()) {
        return ShuntingYard.convertToRPN(
            equation, Map.of(), Map.of(), expression.getVariables(), false);
      }
    } catch (RuntimeException e) {
      throw new Unsupported("its equation is not valid: " + e.getMessage());
    }
    throw new Unsupported("its equation is not valid");
  }
}
