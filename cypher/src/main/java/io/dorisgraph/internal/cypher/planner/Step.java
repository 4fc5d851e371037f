package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.cypher.logical.QueryGraph;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.plan.Direction;
import java.util.List;

/** One step of the search for a pattern. */
sealed interface Step {
  /** All that it reads. */
  List<Term> terms();

  /** Tries each node of the graph. */
  record Scan(Slot node) implements Step {
    @Override
    public List<Term> terms() {
      return List.of();
    }
  }

  /** Tries the node that a term gives, or each of a list. */
  record Seek(Slot node, Term nodes) implements Step {
    @Override
    public List<Term> terms() {
      return List.of(nodes);
    }
  }

  /**
   * Follows a relationship from one of its ends.
   *
   * @param reaches whether the other end is known too
   * @param tests for a variable length, what each relationship must pass
   * @param conditions for a shortest path, what the whole must pass
   */
  record Expand(
      QueryGraph.Relationship relationship,
      Slot from,
      boolean reaches,
      List<Term.Iteration> tests,
      List<Term> conditions)
      implements Step {
    Slot to() {
      return relationship.other(from);
    }

    Direction direction() {
      return relationship.directionFrom(from);
    }

    @Override
    public List<Term> terms() {
      return ImmutableList.copyOf(
          Iterables.concat(
              reaches ? List.of(from, to()) : List.of(from),
              Lists.transform(tests, Term.Iteration::where),
              conditions));
    }
  }

  /** Keeps the rows for which a predicate is true. */
  record Filter(Term condition) implements Step {
    @Override
    public List<Term> terms() {
      return List.of(condition);
    }
  }
}
