package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.cypher.logical.Block;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.runtime.Grouping;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.RowOperators;
import io.dorisgraph.internal.cypher.runtime.Sorting;
import io.dorisgraph.internal.cypher.runtime.Writes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Compiles the operations of a block. Takes whether it runs again for each row of another. */
record BlockCompiler(Evaluators evaluators, boolean isNested) {
  Operator compile(Block block) {
    return Operator.chain(operators(block));
  }

  List<Operator> operators(Block block) {
    List<Operator> operators = new ArrayList<>();
    Sequel all = new Sequel(block.ops(), block.outputs());
    boolean isAlone = true;
    for (int i = 0; i < block.ops().size(); i++) {
      Interrupts.check();
      Op op = block.ops().get(i);
      Sequel sequel = all.skip(i + 1);
      if (op instanceof Op.Match match) {
        MatchCompiler.Place place = new MatchCompiler.Place(isAlone, isNested, isAlone);
        int optionals =
            match.isOptional()
                ? 0
                : (int)
                    sequel.ops().stream()
                        .takeWhile(next -> next instanceof Op.Match later && later.isOptional())
                        .count();
        operators.add(
            match.isOptional()
                ? MatchCompiler.optional(match.pattern(), sequel, place, evaluators)
                : new MatchCompiler(match.pattern(), optionals, sequel, place, evaluators));
        i += optionals;
      } else {
        operators.add(
            op.writes()
                ? Writes.isolated(operator(op, sequel, isAlone))
                : operator(op, sequel, isAlone));
      }
      isAlone =
          op instanceof Op.Aggregate aggregate
              ? aggregate.keys().isEmpty()
              : op instanceof Op.Page page
                  ? isAlone || Objects.equals(page.limit(), new Term.Constant(1L))
                  : isAlone
                      && (op instanceof Op.Project
                          || op instanceof Op.Filter
                          || op instanceof Op.Writes
                          || op instanceof Op.Sort
                          || op instanceof Op.Distinct);
    }
    return operators;
  }

  private Operator operator(Op op, Sequel sequel, boolean isAlone) {
    BlockCompiler inner = new BlockCompiler(evaluators, isNested || !isAlone);
    if (op instanceof Op.Filter filter) {
      return RowOperators.filter(evaluators.of(filter.condition()));
    } else if (op instanceof Op.Project project) {
      return RowOperators.assign(
          indexes(Lists.transform(project.assignments(), Op.Assignment::slot)),
          evaluators.of(project.terms()));
    } else if (op instanceof Op.Unwind unwind) {
      return RowOperators.unwind(evaluators.of(unwind.list()), unwind.member().index());
    } else if (op instanceof Op.Distinct distinct) {
      return RowOperators.distinct(evaluators.of(distinct.terms()));
    } else if (op instanceof Op.Aggregate aggregate) {
      return grouping(aggregate);
    } else if (op instanceof Op.Sort sort) {
      return new Sorting(
          evaluators.of(sort.terms()),
          sort.descending(),
          Iterables.getFirst(sequel.ops(), null) instanceof Op.Page page && page.hasFixedEnd()
              ? evaluators.of(page)
              : null);
    } else if (op instanceof Op.Page page) {
      return RowOperators.page(evaluators.of(page), evaluators.writes());
    } else if (op instanceof Op.Apply apply) {
      return RowOperators.apply(
          inner.compile(apply.block()), indexes(apply.block().outputs()), apply.isOptional());
    } else if (op instanceof Op.Union union) {
      return RowOperators.union(
          union.branches().stream()
              .map(
                  branch ->
                      Operator.chain(
                          List.of(
                              inner.compile(branch),
                              RowOperators.assign(
                                  indexes(union.outputs()), evaluators.of(branch.outputs())))))
              .toList());
    } else if (op instanceof Op.Call call) {
      return RowOperators.call(
          call.procedure(), evaluators.of(call.terms()), call.result().index());
    }
    WriteCompiler writes = new WriteCompiler(evaluators);
    return op instanceof Op.Merge merge
        ? writes.merge(merge, isNested)
        : Writes.forEachRow(writes.compile((Op.Write) op, false));
  }

  private Operator grouping(Op.Aggregate aggregate) {
    return new Grouping(
        evaluators.of(Lists.transform(aggregate.keys(), Op.Assignment::value)),
        indexes(Lists.transform(aggregate.keys(), Op.Assignment::slot)),
        aggregate.reductions().stream()
            .map(
                each ->
                    new Grouping.Reduction(
                        each.function(),
                        each.isDistinct(),
                        evaluators.of(each.arguments().get(0)),
                        each.arguments().size() > 1
                            ? evaluators.of(each.arguments().get(1))
                            : run -> null,
                        each.slot().index(),
                        each.at()))
            .toList(),
        aggregate.weight().index());
  }

  static List<Integer> indexes(Collection<Slot> slots) {
    return slots.stream().map(Slot::index).toList();
  }
}
