package io.dorisgraph.internal.cypher.binder;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds CALL, of a procedure or of a subquery. */
record CallBinder(Bindings bindings, Scope scope) {
  /** A call that is the whole query returns what it yields, and by default all fields. */
  Block alone(Clause.Call clause) {
    Procedure procedure = procedure(clause);
    List<Expr> arguments =
        clause.arguments() != null
            ? clause.arguments()
            : procedure.inputs().stream()
                .limit(procedure.required())
                .<Expr>map(input -> new Expr.Parameter(input.name(), clause.at()))
                .toList();
    Op.Call call = call(procedure, arguments, clause.at());
    List<Clause.Yield> yields = requireNonNullElse(clause.yields(), List.of());
    if (yields.isEmpty() && procedure.outputs() == null) {
      bindings.isSpread = true;
      return new Block(List.of(call), List.of(""), List.of(call.result()));
    }
    yields =
        yields.isEmpty()
            ? requireNonNull(procedure.outputs()).stream()
                .map(field -> new Clause.Yield(field, new Expr.Variable(field, clause.at())))
                .toList()
            : yields;
    return yielding(call, yields, clause.where());
  }

  List<Op> within(Clause.Call clause) {
    Procedure procedure = procedure(clause);
    if (clause.arguments() == null && procedure.required() > 0) {
      throw CypherException.syntax(
          clause.at(), "within a query, a procedure takes its arguments in brackets");
    } else if (clause.yields() == null
        ? procedure.outputs() != null && !procedure.outputs().isEmpty()
        : clause.yields().isEmpty()) {
      throw CypherException.syntax(
          clause.at(), "within a query, YIELD must name the fields that are wanted");
    }
    Block block =
        yielding(
            call(procedure, requireNonNullElse(clause.arguments(), List.of()), clause.at()),
            requireNonNullElse(clause.yields(), List.of()),
            clause.where());
    return clause.isOptional() || block.outputs().isEmpty()
        ? List.of(new Op.Apply(block, clause.isOptional()))
        : block.ops();
  }

  Op subquery(Clause.Subquery clause) {
    Block block =
        QueryBinder.bind(
            clause.query(),
            bindings,
            branch -> start(clause, branch.get(0)),
            QueryBinder.Place.CALL);
    // A column may be a slot of the outer row, which OPTIONAL must not set to null.
    List<Op.Assignment> copies =
        block.outputs().stream()
            .map(output -> new Op.Assignment(bindings.slotFor(output), output))
            .toList();
    for (int i = 0; i < copies.size(); i++) {
      scope.declare(new Expr.Variable(block.columns().get(i), clause.at()), copies.get(i).slot());
    }
    return new Op.Apply(
        new Block(
            ImmutableList.<Op>builder().addAll(block.ops()).add(new Op.Project(copies)).build(),
            block.columns(),
            Lists.transform(copies, Op.Assignment::slot)),
        clause.isOptional());
  }

  private Scope start(Clause.Subquery clause, Clause first) {
    if (clause.imports() != null) {
      return new Scope(
          clause.importsAll()
              ? Map.copyOf(scope.variables)
              : clause.imports().stream()
                  .distinct()
                  .collect(Collectors.toMap(Expr.Variable::name, scope::get)));
    }
    Scope inner = new Scope(Map.of());
    if (first instanceof Clause.Projection with && !with.isReturn()) {
      inner.variables.putAll(scope.variables);
    }
    return inner;
  }

  private Procedure procedure(Clause.Call clause) {
    Procedure procedure = bindings.procedures.get(Ascii.toLowerCase(clause.name()));
    if (procedure == null) {
      List<String> nearest =
          Texts.nearest(
              clause.name(), Collections2.transform(bindings.procedures.values(), Procedure::name));
      throw new CypherException(
              CypherException.Category.PROCEDURE,
              "there is no procedure "
                  + Texts.quote(clause.name())
                  + (nearest.isEmpty() ? "" : "; the nearest is " + Texts.quote(nearest.get(0))))
          .at(clause.at());
    }
    bindings.callsProcedures = true;
    return procedure;
  }

  private Op.Call call(Procedure procedure, List<Expr> arguments, Position at) {
    List<Procedure.Field> inputs = procedure.inputs();
    if (arguments.size() < procedure.required() || arguments.size() > inputs.size()) {
      throw CypherException.syntax(
          at,
          procedure.name()
              + " takes "
              + (inputs.isEmpty()
                  ? "no arguments"
                  : "the arguments "
                      + Texts.quote(Lists.transform(inputs, Procedure.Field::name))));
    }
    ExpressionBinder expressions = new ExpressionBinder(bindings, scope);
    return new Op.Call(
        procedure,
        Streams.zip(
                arguments.stream(),
                inputs.stream(),
                (argument, input) -> expressions.bind(argument, input.types(), input.expectation()))
            .toList(),
        bindings.slot(ValueType.MAP),
        at);
  }

  private Block yielding(Op.Call call, List<Clause.Yield> yields, @Nullable Expr where) {
    List<String> outputs = call.procedure().outputs();
    List<Op.Assignment> fields = new ArrayList<>();
    for (Clause.Yield each : yields) {
      if (outputs != null && !outputs.contains(each.field())) {
        throw CypherException.syntax(
            each.variable().at(), call.procedure().name() + " yields only " + Texts.quote(outputs));
      }
      fields.add(
          new Op.Assignment(
              bindings.slot(ValueType.ANY),
              new Term.Property(call.result(), each.field(), call.at())));
      scope.declare(each.variable(), fields.get(fields.size() - 1).slot());
    }
    List<Op> ops = Lists.newArrayList(call, new Op.Project(fields));
    if (where != null) {
      ops.add(new Op.Filter(new ExpressionBinder(bindings, scope).condition(where)));
    }
    return new Block(
        ops,
        yields.stream().map(each -> each.variable().name()).toList(),
        Lists.transform(fields, Op.Assignment::slot));
  }
}
