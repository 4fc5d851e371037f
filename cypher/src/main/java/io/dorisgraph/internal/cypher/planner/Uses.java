package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.cypher.function.AggregateFunction;
import io.dorisgraph.internal.cypher.logical.Op;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Which slots some terms read, and of which they read no more than some keys. */
final class Uses {
  private final Set<Slot> whole = new HashSet<>();
  private final Map<Slot, Set<String>> keys = new HashMap<>();

  Uses copy() {
    Uses copy = new Uses();
    copy.whole.addAll(whole);
    keys.forEach((slot, own) -> copy.keys.put(slot, new TreeSet<>(own)));
    return copy;
  }

  @CanIgnoreReturnValue
  Uses add(Collection<? extends Term> terms) {
    for (Term term : terms) {
      if (term instanceof Term.Property property && property.subject() instanceof Slot slot) {
        keys.computeIfAbsent(slot, unused -> new TreeSet<>()).add(property.key());
      } else if (term instanceof Slot slot) {
        whole.add(slot);
      } else {
        add(term.parts());
      }
    }
    return this;
  }

  @CanIgnoreReturnValue
  Uses addSteps(List<Step> steps) {
    steps.forEach(step -> add(step.terms()));
    return this;
  }

  /** A count asks only whether a slot is null. */
  @CanIgnoreReturnValue
  Uses addOps(List<? extends Op> ops) {
    for (Op op : ops) {
      if (!(op instanceof Op.Aggregate aggregate)) {
        add(op.terms());
        continue;
      }
      add(Lists.transform(aggregate.keys(), Op.Assignment::value));
      for (Op.Reduction each : aggregate.reductions()) {
        if (each.function() == AggregateFunction.COUNT
            && !each.isDistinct()
            && each.arguments().get(0) instanceof Slot slot) {
          keys.putIfAbsent(slot, new TreeSet<>());
        } else {
          add(each.arguments());
        }
      }
    }
    return this;
  }

  boolean reads(Slot slot) {
    return whole.contains(slot) || keys.containsKey(slot);
  }

  /** Empty if more than its keys are read. */
  Optional<Set<String>> keysOf(Slot slot) {
    return whole.contains(slot) ? Optional.empty() : Optional.of(keys.getOrDefault(slot, Set.of()));
  }
}
