package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rows that {@code Accumulate} nodes have collected so far, by name. */
public final class Accumulators {
  private final ListMultimap<String, RelationBuilder> collected = ArrayListMultimap.create();
  private final Set<String> incomplete = new HashSet<>();
  private final Set<String> cutOff = new HashSet<>();
  private final Set<String> held = new HashSet<>();

  Accumulators() {}

  /** Takes a fork of the builder, which nothing else uses. */
  public void add(String key, RelationBuilder traversers) {
    if (held.contains(key)) {
      throw new Unsupported("it adds to a side effect that a traverser holds");
    }
    collected.put(key, traversers);
  }

  /** Says that a traverser now holds the collection itself, and would see later additions. */
  public void markHeld(String key) {
    held.add(key);
  }

  public Multiset<String> counts() {
    return HashMultiset.create(collected.keys());
  }

  /** Says that traversers now arrive while these keys are still being added to. */
  public void markIncomplete(Collection<String> keys) {
    incomplete.addAll(keys);
  }

  /** Says that no more traversers are asked for, so what is incomplete may stay unfinished. */
  void cutOff() {
    cutOff.addAll(incomplete);
  }

  void markComplete() {
    incomplete.clear();
  }

  /** All rows that have been collected under the name, in that order. */
  public Optional<RelationBuilder> read(String key) {
    if (incomplete.contains(key) || cutOff.contains(key)) {
      throw new Unsupported("it reads a side effect that an earlier step may not have finished");
    }
    List<RelationBuilder> all = collected.get(key).stream().map(RelationBuilder::fork).toList();
    return all.stream()
        .findFirst()
        .map(
            first -> {
              RelationBuilder united = new RelationBuilder(first.statement);
              Unions.unite(united, all, RowOrder.NONE);
              return united;
            });
  }
}
