package io.dorisgraph.internal.cypher.runtime;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives the matches of each row, or else the row with nulls. The search keeps the order of its
 * rows, so it can take many at once.
 *
 * @param origin the slot in which it numbers them
 */
public record OptionalMatch(Operator search, int origin, List<Integer> declared)
    implements Operator {
  @Override
  public Rows open(Run run, Rows input) {
    return Batches.flatMap(run, input, batch -> new OfBatch(run, batch));
  }

  private final class OfBatch implements Rows {
    private final Run run;
    private final List<@Nullable Object[]> batch;
    private final Rows matches;

    /** The first row that has not been given yet, and the one that the search has come to. */
    private int next;

    private int reached = -1;

    /** A match that waits for the rows before it. */
    private @Nullable Object @Nullable [] waiting;

    OfBatch(Run run, List<@Nullable Object[]> batch) {
      this.run = run;
      this.batch = batch;
      this.matches = search.open(run, Batches.numbered(run, batch, origin));
    }

    @Override
    public boolean next() {
      if (waiting == null && reached < batch.size()) {
        reached = matches.next() ? (Integer) requireNonNull(run.row[origin]) : batch.size();
        waiting = next < reached && reached < batch.size() ? run.row.clone() : null;
      }
      if (next < reached) {
        run.load(batch.get(next++));
        declared.forEach(slot -> run.row[slot] = null);
        return true;
      } else if (waiting != null) {
        run.load(waiting);
        waiting = null;
      }
      next = reached + 1;
      return reached < batch.size();
    }
  }
}
