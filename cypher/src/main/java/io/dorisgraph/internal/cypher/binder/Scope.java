package io.dorisgraph.internal.cypher.binder;

import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.value.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The variables that can be named at one point of a query. */
final class Scope {
  /** What a subquery has from the query around it. No WITH hides these. */
  final Map<String, Term> imported;

  final Map<String, Term> variables;

  /** Expressions whose values the rows have, though their variables are gone, as after DISTINCT. */
  final Map<Expr, Term> computed = new HashMap<>();

  /** Variables that DISTINCT or an aggregate has taken away. */
  final Set<String> lost = new HashSet<>();

  Scope(Map<String, Term> imported) {
    this.imported = imported;
    this.variables = new HashMap<>(imported);
  }

  Scope copy() {
    Scope copy = new Scope(imported);
    copy.variables.putAll(variables);
    copy.computed.putAll(computed);
    copy.lost.addAll(lost);
    return copy;
  }

  /** For an expression with a variable of its own, which may hide another. */
  Scope with(Expr.Variable variable, Term value) {
    Scope inner = copy();
    if (inner.variables.put(variable.name(), value) != null || lost.contains(variable.name())) {
      inner.computed.clear();
    }
    return inner;
  }

  void declare(Expr.Variable variable, Term value) {
    if (variables.putIfAbsent(variable.name(), value) != null) {
      throw CypherException.syntax(
          variable.at(), "the variable " + Texts.quote(variable.name()) + " is already defined");
    }
  }

  Term get(Expr.Variable variable) {
    Term value = variables.get(variable.name());
    if (value == null) {
      throw CypherException.syntax(
          variable.at(),
          "the variable "
              + Texts.quote(variable.name())
              + (lost.contains(variable.name())
                  ? " has no one value after DISTINCT or beside an aggregate; make it a column of its own"
                  : " is not defined"));
    }
    return value;
  }
}
