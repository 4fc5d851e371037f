package io.dorisgraph.internal.cypher.logical;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.function.AggregateFunction;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.Clause;
import io.dorisgraph.internal.cypher.value.Position;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One operation on rows. A clause becomes one or several. */
public sealed interface Op {
  /** All that it reads. */
  List<? extends Term> terms();

  default boolean writes() {
    return this instanceof Write;
  }

  static List<Term> terms(List<? extends Op> ops) {
    return ops.stream().<Term>flatMap(op -> op.terms().stream()).toList();
  }

  /**
   * One that changes the graph. It takes all its rows before it begins, and ends before it gives
   * any.
   */
  sealed interface Write extends Op {}

  /** Gives a slot a value. */
  record Assignment(Slot slot, Term value) {}

  /** Finds a pattern for each row. */
  record Match(QueryGraph pattern, boolean isOptional) implements Op {
    @Override
    public List<Term> terms() {
      return pattern.terms();
    }
  }

  /** Keeps the rows for which the condition is true. */
  record Filter(Term condition) implements Op {
    @Override
    public List<Term> terms() {
      return List.of(condition);
    }
  }

  /** Computes values. */
  record Project(List<Assignment> assignments) implements Op {
    @Override
    public List<Term> terms() {
      return Lists.transform(assignments, Assignment::value);
    }
  }

  /** Gives a row for each member. */
  record Unwind(Term list, Slot member) implements Op {
    @Override
    public List<Term> terms() {
      return List.of(list);
    }
  }

  /** Keeps the first row for each value of the keys. */
  record Distinct(List<Slot> terms) implements Op {}

  /**
   * Gives a row for each value of the keys.
   *
   * @param weight where a row may say that it stands for several
   */
  record Aggregate(List<Assignment> keys, List<Reduction> reductions, Slot weight) implements Op {
    @Override
    public List<Term> terms() {
      return Stream.concat(
              keys.stream().map(Assignment::value),
              reductions.stream().flatMap(each -> each.arguments.stream()))
          .toList();
    }
  }

  /** One aggregate function. */
  record Reduction(
      Slot slot,
      AggregateFunction function,
      boolean isDistinct,
      List<Term> arguments,
      Position at) {}

  /** A stable sort. */
  record Sort(List<Term> terms, List<Boolean> descending) implements Op {}

  /** SKIP and LIMIT, which read no row. */
  record Page(Term skip, @Nullable Term limit, Position at) implements Op {
    /** Whether it has an end that the operations before it can work out too. */
    public boolean hasFixedEnd() {
      return limit != null && !limit.isRandom() && !skip.isRandom();
    }

    @Override
    public List<Term> terms() {
      return List.of();
    }
  }

  /** Runs a block for each row. One without columns leaves the row as it is. */
  record Apply(Block block, boolean isOptional) implements Op {
    @Override
    public List<Term> terms() {
      return block.terms();
    }

    @Override
    public boolean writes() {
      return block.writes();
    }
  }

  /** Gives the rows of each branch, with its columns in these slots. */
  record Union(List<Block> branches, List<Slot> outputs) implements Op {
    @Override
    public List<Term> terms() {
      return branches.stream().flatMap(branch -> branch.terms().stream()).toList();
    }

    @Override
    public boolean writes() {
      return branches.stream().anyMatch(Block::writes);
    }
  }

  /** Gives a row for each result of a procedure, which is a map. */
  record Call(Procedure procedure, List<Term> terms, Slot result, Position at) implements Op {}

  /** Adds a node. */
  record CreateNode(Slot slot, String label, Term properties, Position at) implements Write {
    @Override
    public List<Term> terms() {
      return List.of(properties);
    }
  }

  /** Adds a relationship. */
  record CreateRelationship(
      Slot slot, String type, Slot start, Slot end, Term properties, Position at) implements Write {
    @Override
    public List<Term> terms() {
      return List.of(start, end, properties);
    }
  }

  /** One item of SET or REMOVE. */
  record Update(Clause.Action action, Term target, Term operand, Position at) implements Write {
    @Override
    public List<Term> terms() {
      return List.of(target, operand);
    }
  }

  /** Does several writes for one row after another. */
  record Writes(List<Write> each) implements Write {
    @Override
    public List<Term> terms() {
      return Op.terms(each);
    }
  }

  /** DELETE. */
  record Delete(List<Term> terms, boolean detaches, Position at) implements Write {}

  /** MERGE. Each row sees what the rows before it have written. */
  record Merge(QueryGraph pattern, List<Write> creation, List<Write> onCreate, List<Write> onMatch)
      implements Write {
    @Override
    public List<Term> terms() {
      return ImmutableList.copyOf(
          Iterables.concat(
              pattern.terms(), Op.terms(creation), Op.terms(onCreate), Op.terms(onMatch)));
    }
  }
}
