package io.dorisgraph.internal.cypher.planner;

import io.dorisgraph.internal.cypher.graph.GraphWriter;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.runtime.Evaluator;
import io.dorisgraph.internal.cypher.runtime.Merge;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.Run;
import io.dorisgraph.internal.cypher.runtime.Writes;
import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.plan.Direction;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the writes of one row. */
record WriteCompiler(Evaluators evaluators) {
  /** Takes whether it creates for MERGE. */
  Consumer<Run> compile(Op.Write write, boolean merges) {
    if (write instanceof Op.CreateNode node) {
      return placed(
          Writes.createNode(
              node.slot().index(), node.label(), evaluators.of(node.properties()), merges),
          node.at());
    } else if (write instanceof Op.CreateRelationship link) {
      return placed(
          Writes.createRelationship(
              link.slot().index(),
              link.type(),
              link.start().index(),
              link.end().index(),
              evaluators.of(link.properties()),
              merges),
          link.at());
    } else if (write instanceof Op.Update update) {
      return placed(
          Writes.update(
              update.action(), evaluators.of(update.target()), evaluators.of(update.operand())),
          update.at());
    } else if (write instanceof Op.Delete delete) {
      return placed(Writes.delete(evaluators.of(delete.terms()), delete.detaches()), delete.at());
    }
    return all(((Op.Writes) write).each(), false);
  }

  Operator merge(Op.Merge merge, boolean isNested) {
    QueryGraph pattern = merge.pattern();
    List<Term> terms = pattern.predicates().stream().flatMap(each -> each.all().stream()).toList();
    boolean readsOnlyKeys = terms.stream().noneMatch(WriteCompiler::mayReadAnyKey);
    Consumer<Run> create = all(merge.creation(), true);
    return new Merge(
        new MatchCompiler(
            pattern,
            0,
            new Sequel(List.of(), List.copyOf(pattern.declared())),
            new MatchCompiler.Place(false, isNested, false),
            evaluators),
        pattern.origin().index(),
        BlockCompiler.indexes(pattern.declared()),
        merge.creation().size() == 1
                && terms.stream()
                    .noneMatch(each -> each instanceof Term.Subquery || each.isRandom())
            ? identity(merge.creation().get(0), pattern)
            : null,
        readsOnlyKeys
            ? terms.stream()
                .flatMap(
                    each ->
                        each instanceof Term.Property property
                            ? Stream.of(property.key())
                            : Stream.empty())
                .collect(Collectors.toSet())
            : null,
        run -> {
          merge.creation().forEach(each -> expectOne(each, run.graph.writer()));
          create.accept(run);
        },
        all(merge.onCreate(), false),
        all(merge.onMatch(), false));
  }

  private static boolean mayReadAnyKey(Term term) {
    return term instanceof Term.Subquery
        || (term instanceof Term.Call call
            && (Set.of("properties", "keys", "{…}").contains(call.name())
                || (call.name().equals("[index]")
                    && call.parts().get(1).type() != ValueType.INTEGER)));
  }

  private Evaluator identity(Op.Write creation, QueryGraph pattern) {
    List<Evaluator> parts = evaluators.of(creation.terms());
    boolean isUndirected =
        pattern.relationships().stream().anyMatch(each -> each.direction() == Direction.BOTH);
    return run -> {
      List<@Nullable Object> values = Arrays.asList(Evaluator.all(parts, run));
      if (isUndirected) {
        values.subList(0, 2).sort(Comparisons::order);
      }
      return values;
    };
  }

  private static void expectOne(Op.Write creation, GraphWriter writer) {
    if (creation instanceof Op.CreateNode node) {
      writer.expectOneNode(node.label(), ((Term.MapOf) node.properties()).keys());
    } else {
      writer.expectOneRelationship();
    }
  }

  private Consumer<Run> all(List<Op.Write> writes, boolean merges) {
    List<Consumer<Run>> each = writes.stream().map(write -> compile(write, merges)).toList();
    return run -> each.forEach(write -> write.accept(run));
  }

  private static Consumer<Run> placed(Consumer<Run> write, Position at) {
    return run -> {
      try {
        write.accept(run);
      } catch (CypherException e) {
        throw e.at(at);
      }
    };
  }
}
