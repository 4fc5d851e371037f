package io.dorisgraph.internal.process.pipeline;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import io.dorisgraph.internal.process.shape.Unsupported;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The traversers that steps such as {@code aggregate()} have taken note of so far, by key. */
public final class SideEffects {
  private final ListMultimap<String, Pipeline> notes = ArrayListMultimap.create();
  private final Set<String> unsettled = new HashSet<>();
  private final Set<String> cutOff = new HashSet<>();
  private final Set<String> handedOut = new HashSet<>();

  SideEffects() {}

  /** Takes traversers that are the pipeline's no longer. */
  public void note(String key, Pipeline traversers) {
    if (handedOut.contains(key)) {
      throw new Unsupported("it adds to a side effect that a traverser holds");
    }
    notes.put(key, traversers);
  }

  /** Says that a traverser now holds the collection itself, and would see later additions. */
  public void handOut(String key) {
    handedOut.add(key);
  }

  public Multiset<String> counts() {
    return HashMultiset.create(notes.keys());
  }

  /** Says that traversers now arrive while these keys are still being added to. */
  public void unsettle(Collection<String> keys) {
    unsettled.addAll(keys);
  }

  /** Says that no more traversers are asked for, so what is unsettled may stay unfinished. */
  void cutOff() {
    cutOff.addAll(unsettled);
  }

  void settle() {
    unsettled.clear();
  }

  /** All that has been noted, in the order in which it was. */
  public Optional<Pipeline> read(String key) {
    if (unsettled.contains(key) || cutOff.contains(key)) {
      throw new Unsupported("it reads a side effect that an earlier step may not have finished");
    }
    List<Pipeline> all = notes.get(key).stream().map(Pipeline::fork).toList();
    return all.stream()
        .findFirst()
        .map(
            first -> {
              Pipeline united = new Pipeline(first.compilation);
              Branches.unite(united, all, RowOrder.NONE);
              return united;
            });
  }
}
