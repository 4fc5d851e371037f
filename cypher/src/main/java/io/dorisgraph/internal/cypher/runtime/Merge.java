package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.dorisgraph.internal.cypher.value.Comparisons;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * MERGE. Each row must see what the rows before it have written, and yet one search serves many:
 * the matches that an earlier row has created are known by their identity, and after any other
 * write that matters, the search is sent again.
 *
 * @param origin the slot in which it numbers the rows of a search
 * @param identity equal for two rows exactly if they ask for the same; null if the pattern is too
 *     complex to say
 * @param keysRead those on which the matches depend; null if they may on any
 */
public record Merge(
    Operator search,
    int origin,
    List<Integer> declared,
    @Nullable Evaluator identity,
    @Nullable Set<String> keysRead,
    Consumer<Run> create,
    Consumer<Run> onCreate,
    Consumer<Run> onMatch)
    implements Operator {
  @Override
  public Rows open(Run run, Rows input) {
    return Batches.flatMap(run, input, batch -> Rows.of(run, merge(run, batch)));
  }

  private List<@Nullable Object[]> merge(Run run, List<@Nullable Object[]> batch) {
    List<@Nullable Object[]> results = new ArrayList<>();
    for (int done = 0, size = batch.size(); done < batch.size(); ) {
      List<@Nullable Object[]> rows = batch.subList(done, Math.min(batch.size(), done + size));
      int merged = mergeSome(run, rows, results);
      done += merged;
      size = merged == rows.size() ? 2 * merged : merged;
    }
    return results;
  }

  /** Gives the number of rows that one search has served. */
  private int mergeSome(Run run, List<@Nullable Object[]> rows, List<@Nullable Object[]> results) {
    Run.Mark mark = run.mark();
    ListMultimap<Object, @Nullable Object[]> found = ArrayListMultimap.create();
    for (Rows matches = search.open(run, Batches.numbered(run, rows, origin)); matches.next(); ) {
      found.put(requireNonNull(run.row[origin]), run.keep());
    }
    run.release(mark);
    Map<@Nullable Object, @Nullable Object[]> created = new HashMap<>();
    for (int i = 0; i < rows.size(); i++) {
      run.tick();
      run.load(rows.get(i));
      run.changes.keys.clear();
      Object own = identity == null ? null : Comparisons.key(identity.of(run));
      List<@Nullable Object[]> matches =
          own != null && created.containsKey(own)
              ? List.<@Nullable Object[]>of(created.get(own))
              : found.get(i);
      if (matches.isEmpty()) {
        create.accept(run);
        created.put(own, run.row.clone());
        onCreate.accept(run);
        results.add(run.row.clone());
      }
      for (@Nullable Object[] match : matches) {
        declared.forEach(slot -> run.row[slot] = match[slot]);
        onMatch.accept(run);
        results.add(run.row.clone());
      }
      if ((matches.isEmpty() && identity == null) || hasOutdated(run.changes.keys)) {
        return i + 1;
      }
    }
    return rows.size();
  }

  private boolean hasOutdated(Set<String> changed) {
    return keysRead == null
        ? !changed.isEmpty()
        : changed.contains(Writes.LABELS) || !Collections.disjoint(changed, keysRead);
  }
}
