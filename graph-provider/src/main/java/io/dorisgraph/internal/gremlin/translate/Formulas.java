package io.dorisgraph.internal.gremlin.translate;

import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Expression.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.objecthunter.exp4j.shuntingyard.ShuntingYard;
import net.objecthunter.exp4j.tokenizer.FunctionToken;
import net.objecthunter.exp4j.tokenizer.NumberToken;
import net.objecthunter.exp4j.tokenizer.OperatorToken;
import net.objecthunter.exp4j.tokenizer.Token;
import net.objecthunter.exp4j.tokenizer.VariableToken;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MathStep;

/** Translates {@code math()}. */
final class Formulas {
  private static final String CURRENT = "_";

  /** A formula is a tree, and is walked by recursion. */
  private static final int MAX_TERMS = 500;

  private Formulas() {}

  static Expression translate(Translator translator, MathStep<?> step) {
    MathStep.TinkerExpression expression =
        Steps.field(step, "expression", MathStep.TinkerExpression.class);
    List<String> names = List.copyOf(expression.getVariables());
    List<Expression> inputs = new ArrayList<>();
    for (String name : names) {
      Expression by = translator.by(step, inputs.size());
      inputs.add(name.equals(CURRENT) ? by : translator.required(step, name, by));
    }
    Token[] tokens = parse(Steps.field(step, "equation", String.class), expression);
    if (tokens.length > MAX_TERMS) {
      throw new Unsupported("its equation has more than " + MAX_TERMS + " terms");
    }
    List<Formula.Term> stack = new ArrayList<>();
    for (Token token : tokens) {
      if (token instanceof NumberToken number && Double.isFinite(number.getValue())) {
        stack.add(new Formula.Numeral(number.getValue()));
      } else if (token instanceof VariableToken variable && names.contains(variable.getName())) {
        stack.add(new Formula.Operand(names.indexOf(variable.getName())));
      } else if (token instanceof FunctionToken call) {
        apply(call.getFunction().getName(), call.getFunction().getNumArguments(), stack);
      } else if (token instanceof OperatorToken call) {
        apply(call.getOperator().getSymbol(), call.getOperator().getNumOperands(), stack);
      } else {
        throw new Unsupported("its equation has a term that SQL lacks");
      }
    }
    return new Formula(inputs, stack.get(0));
  }

  private static void apply(String name, int count, List<Formula.Term> stack) {
    List<Formula.Term> operands = stack.subList(stack.size() - count, stack.size());
    Formula.Term operation = new Formula.Operation(name, List.copyOf(operands));
    operands.clear();
    stack.add(operation);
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
