package io.dorisgraph.internal.cypher.planner;

import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What becomes of a pattern's rows: the operations after it, and the columns of its block. */
record Sequel(List<Op> ops, List<Slot> outputs) {
  Sequel skip(int count) {
    return new Sequel(ops.subList(count, ops.size()), outputs);
  }

  Uses uses() {
    return new Uses().addOps(ops).add(outputs);
  }

  /** The slot in which a row may say how many it stands for, if an aggregate takes them. */
  Optional<Slot> weight() {
    return barrier() instanceof Op.Aggregate aggregate
        ? Optional.of(aggregate.weight())
        : Optional.empty();
  }

  /** Whether a row that comes twice changes no more than one that comes once. */
  boolean ignoresDuplicates() {
    Op barrier = barrier();
    return barrier instanceof Op.Distinct
        || (barrier instanceof Op.Page page
            && page.skip().equals(new Term.Constant(0L))
            && Objects.equals(page.limit(), new Term.Constant(1L)))
        || (barrier instanceof Op.Aggregate aggregate
            && aggregate.reductions().stream()
                .allMatch(each -> each.isDistinct() || each.function().ignoresDuplicates()));
  }

  /** The first operation that does not treat each row on its own, and equal rows alike. */
  private @Nullable Op barrier() {
    for (Op op : ops) {
      if (op.terms().stream().anyMatch(Term::isRandom)) {
        return null;
      } else if (!(op instanceof Op.Filter
          || op instanceof Op.Project
          || op instanceof Op.Unwind
          || op instanceof Op.Match)) {
        return op;
      }
    }
    return null;
  }
}
